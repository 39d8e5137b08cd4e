"""A stand-in for the Messages API. It refuses requests that break the API's rules, and plays what a test scripts."""

import asyncio
import hashlib
import json
import re
import uuid
from dataclasses import dataclass

from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse

from tests.fakes.carrier import UPSTREAM
from tests.fakes.server import Loopback

OUTAGES = ("529", "401", "429", "spend limit", "cut", "error event", "blank page", "web page", "bad json", "silent")
DEAD_ENDS = ("refusal", "max_tokens", "model_context_window_exceeded", "pause_turn", "a_new_reason", "empty")
PROBLEM = "No tool result shows that."


@dataclass
class Slow:
    """An answer that comes after so many seconds of nothing but pings."""

    seconds: float
    entry: list


def say(text):
    return [{"type": "text", "text": text}]


def call(name, /, **arguments):
    return [{"type": "tool_use", "id": f"toolu_{uuid.uuid4().hex}", "name": name, "input": arguments}]


def verdict(supported):
    return say(json.dumps({"supported": supported, "problem": "" if supported else PROBLEM}))


def case_in(request):
    """What a request to the judge holds: the conversation, the note and the draft."""
    return json.loads(request["messages"][0]["content"])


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
    if "haiku-4" in request["model"] and "effort" in request.get("output_config", {}):
        yield "this model takes no effort"
    if json.dumps(request).count('"cache_control": {') > 4:
        yield "there are too many cache points"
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
    """An entry in a script is a list of content blocks, one of OUTAGES or DEAD_ENDS, or a `Slow` answer."""

    def __init__(self):
        super().__init__()
        self.latency = self.judge_latency = 0
        self.script = []
        """One entry for each request to the model that writes."""
        self.otherwise = lambda request: say("Happy to help.")
        self.verdicts = []
        """One entry for each request to the judge."""
        self.judge = lambda request: verdict(True)
        self.usage = {"input_tokens": 1000}
        self.requests, self.judged, self.refused = [], [], []

    def always(self, entry):
        self.otherwise = lambda request: entry

    async def answer(self, http):
        request = self.whole(await http.json())
        judging = "format" in request.get("output_config", {})
        (self.judged if judging else self.requests).append(request)
        if faults := list(faults_in(request)):
            self.refused += faults
            return error(400)
        script, otherwise = (self.verdicts, self.judge) if judging else (self.script, self.otherwise)
        entry = script.pop(0) if script else otherwise(request)
        await asyncio.sleep(self.judge_latency if judging else self.latency)
        if entry == "silent":
            await http.receive()
        if entry in ("529", "401", "429"):
            return error(int(entry))
        if entry == "spend limit":
            return error(400, f"You have reached your specified API usage limits. {UPSTREAM}")
        if entry == "web page":
            return HTMLResponse(f"<html>{UPSTREAM}</html>")
        if isinstance(entry, Slow):
            return StreamingResponse(self.thinking(request, entry), media_type="text/event-stream")
        return Response("".join(self.frames(request, entry)), media_type="text/event-stream")

    async def thinking(self, request, slow):
        start, *rest = self.frames(request, slow.entry)
        yield start
        for _ in range(round(slow.seconds / 0.05)):
            await asyncio.sleep(0.05)
            yield frame("ping")
        yield "".join(rest)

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
        usage = self.usage | {"output_tokens": 1}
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


def error(status, message=UPSTREAM):
    headers = {"Retry-After": "120"} if status == 429 else None
    return JSONResponse({"type": "error", "error": {"type": "api_error", "message": message}}, status, headers)
