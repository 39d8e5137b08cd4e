"""Quoting the shop's own policies."""

from support_tools.domain import words
from support_tools.domain.results import Result
from support_tools.tools.tool import Sentence, tool
from support_tools.tools.visit import Visit


@tool(source="agent", step=words.READING_POLICIES)
async def look_up_policy(visit: Visit, question: Sentence) -> Result:
    """Find what the shop's policies say about shipping, returns, opening hours and the like. Ask in English, or in the
    policies' language. No passages means that nothing covers the question."""
    return await visit.services.reader.search(visit.shop.policies, question)
