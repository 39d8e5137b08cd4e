"""A stand-in for the Messages API. It refuses requests that break the API's rules, and plays what a test scripts."""

import asyncio
import hashlib
import json
import re
import uuid

from starlette.responses import JSONResponse, Response

from tests.fakes.carrier import UPSTREAM
from tests.fakes.server import Loopback

OUTAGES = ("529", "401", "429", "cut", "error event", "blank page", "bad json", "silent")
DEAD_ENDS = ("refusal", "max_tokens", "model_context_window_exceeded", "a_new_reason", "empty")


def say(text):
    return [{"type": "text", "text": text}]


def call(name, /, **arguments):
    return [{"type": "tool_use", "id": f"toolu_{uuid.uuid4().hex}", "name": name, "input": arguments}]


def blocks(request, kind):
    content = (message["content"] for message in request["messages"] if isinstance(message["content"], list))
    return [block for each in content for block in each if block["type"] == kind]


def seal(request, position):
    """Thinking is bound to everything that came before it."""
    before = [request.get("system"), request.get("tools"), request["messages"][:position]]
    return hashlib.sha256(json.dumps(before, sort_keys=True).encode()).hexdigest()


def faults_in(request):
    messages, unanswered = request["messages"], []
    if messages[0]["role"] != "user" or messages[-1]["role"] != "user":
        yield "a conversation starts and ends with the user"
    uses = blocks(request, "tool_use")
    if len({use["id"] for use in uses}) < len(uses):
        yield "tool_use ids repeat"
    if not all(re.fullmatch(r"[\w-]{1,200}", use["name"], re.ASCII) and type(use["input"]) is dict for use in uses):
        yield "a tool_use is malformed"
    for position, message in enumerate(messages):
        content = say(message["content"]) if isinstance(message["content"], str) else message["content"]
        if not content or any(not str(block.get("text", block.get("content", "x"))).strip() for block in content):
            yield "something is blank"
        if [block.get("tool_use_id") for block in content if block["type"] == "tool_result"] != unanswered:
            yield "tool results don't match the calls before them"
        if any(block["signature"] != seal(request, position) for block in content if block["type"] == "thinking"):
            yield "thinking was moved to another history"
        unanswered = [block["id"] for block in content if block["type"] == "tool_use"]


class FakeClaude(Loopback):
    def __init__(self):
        super().__init__()
        self.latency = 0
        self.script = []
        """One entry for each request: content blocks, one of OUTAGES or DEAD_ENDS, or "pause_turn"."""
        self.otherwise = lambda request: say("Happy to help.")
        self.input_tokens = 1000
        self.requests, self.refused = [], []

    def always(self, entry):
        self.otherwise = lambda request: entry

    async def answer(self, http):
        if http.method == "GET":
            return JSONResponse({"id": "a-model", "type": "model"})
        request = self.whole(await http.json())
        self.requests.append(request)
        if faults := list(faults_in(request)):
            self.refused += faults
            return error(400)
        entry = self.script.pop(0) if self.script else self.otherwise(request)
        await asyncio.sleep(self.latency)
        if entry == "silent":
            await http.receive()
        if entry in ("529", "401", "429"):
            return error(int(entry))
        return Response("".join(self.frames(request, entry)), media_type="text/event-stream")

    def whole(self, request):
        return request

    def frames(self, request, entry):
        if entry in ("blank page", "silent"):
            return
        if entry == "bad json":
            yield "event: message_start\ndata: {oops\n\n"
            return
        if isinstance(entry, list):
            content, stop = entry, "tool_use" if any(block["type"] == "tool_use" for block in entry) else "end_turn"
        elif entry == "empty":
            content, stop = [], "end_turn"
        else:
            content, stop = say("UNFINISHED") + call("open_ticket", kind="cancel"), entry
        usage = {"input_tokens": self.input_tokens, "output_tokens": 1}
        message = {"id": "msg_1", "type": "message", "role": "assistant", "model": request["model"], "usage": usage}
        yield frame("message_start", message=message | {"content": [], "stop_reason": None})
        thinking = {"type": "thinking", "thinking": "", "signature": seal(request, len(request["messages"]))}
        for index, block in enumerate([thinking, *content]):
            yield from block_frames(index, block)
        if entry == "error event":
            yield frame("error", error={"type": "overloaded_error", "message": UPSTREAM})
        elif entry != "cut":
            yield frame("message_delta", delta={"stop_reason": stop}, usage={"output_tokens": 100})
            yield frame("message_stop")


def block_frames(index, block):
    deltas = []
    if block["type"] == "text":
        deltas = [{"type": "text_delta", "text": word} for word in re.findall(r"\S+\s*|\s+", block["text"])]
        block = block | {"text": ""}
    elif block["type"] == "tool_use":
        deltas = [{"type": "input_json_delta", "partial_json": json.dumps(block["input"])}]
        block = block | {"input": {}}
    yield frame("content_block_start", index=index, content_block=block)
    yield from (frame("content_block_delta", index=index, delta=delta) for delta in deltas)
    yield frame("content_block_stop", index=index)


def frame(kind, **fields):
    return f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n"


def error(status):
    headers = {"Retry-After": "120"} if status == 429 else None
    return JSONResponse({"type": "error", "error": {"type": "api_error", "message": UPSTREAM}}, status, headers)
