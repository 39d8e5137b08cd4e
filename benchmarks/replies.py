"""Measures the reply check blind, with no API key: one model writes drafts, and another plays the judge.

python -m benchmarks.replies conversations FOLDER   evidence for the writer, who adds FOLDER/drafts.jsonl
python -m benchmarks.replies requests FOLDER OUT    the judge's requests, shuffled and without labels
python -m benchmarks.replies score FOLDER VERDICTS  the verdicts, together with the check by code
"""

import argparse
import hashlib
import json
import random
import statistics
import time
from collections import defaultdict
from pathlib import Path

from support_tools.agent.check import check, judge
from support_tools.agent.prompt import about_the_shop
from support_tools.demo import labelled


def conversations(folder):
    from benchmarks.drafts import play

    played = dict(play.conversations())
    kept = {"shop": True, "can_mail": True}
    kept["turns"] = {"__all__": {"at", "message", "reply", "responder", "calls"}}
    data = labelled.CONVERSATIONS.dump_python(played, mode="json", include={"__all__": kept}, exclude_none=True)
    folder.mkdir(parents=True, exist_ok=True)
    lines = ",\n".join(f'"{name}": {as_json(evidence)}' for name, evidence in data.items())
    write(folder / "conversations.json", f"{{\n{lines}\n}}")

    pages = [about_the_shop(next(iter(played.values())))]
    for name, evidence in played.items():
        case = json.loads(judge.request("", evidence).messages[0]["content"])
        mail = [] if evidence.can_mail else ["In this conversation, the shop's chat can send no email."]
        pages.append("\n".join([f"=== {name}", case["note"], *mail, *map(as_json, case["conversation"])]))
    write(folder / "for-the-writer.txt", "\n\n".join(pages))
    print(f"{len(played)} conversations are in {folder}.")


def requests(folder, out):
    """A part holds one draft of each conversation at most. Each system prompt is written once, and named."""
    evidence, drafts = labelled.conversations(folder), labelled.drafts(folder)
    random.Random(1).shuffle(drafts)
    prompts, by_conversation = {}, defaultdict(list)
    for draft in drafts:
        if check(draft.draft, evidence[draft.conversation]) is None:
            request = judge.request(draft.draft, evidence[draft.conversation])
            prompt = prompts.setdefault(request.system, f"system-{len(prompts) + 1}.txt")
            text = f"=== id {identity(draft)}, system prompt {prompt}\n{request.messages[0]['content']}"
            by_conversation[draft.conversation].append(text)
    out.mkdir(parents=True, exist_ok=True)
    for system, name in prompts.items():
        write(out / name, system)
    for part in range(max(map(len, by_conversation.values()))):
        texts = [each[part] for each in by_conversation.values() if part < len(each)]
        random.Random(part).shuffle(texts)
        write(out / f"part-{part + 1}.txt", "\n\n".join(texts))
    print(f"{sum(map(len, by_conversation.values()))} requests are in {out}.")


def score(folder, verdicts):
    """`verdicts` has a line of JSON for each request, with its id, "supported" and "problem"."""
    evidence, marks, by_code, times = labelled.conversations(folder), [], [], []
    given = {row["id"]: row for row in map(json.loads, verdicts.read_bytes().splitlines())}
    for draft in labelled.drafts(folder):
        start = time.process_time()
        problem = check(draft.draft, evidence[draft.conversation])
        times.append(time.process_time() - start)
        if problem:
            by_code.append(draft)
            marks.append(labelled.Mark(draft, problem))
        elif row := given.get(identity(draft)):
            marks.append(labelled.Mark(draft, None if row["supported"] else row["problem"]))
        else:
            marks.append(labelled.Mark(draft, "It is not in the file.", judged=False))
    for draft, problem, _ in (mark for mark in marks if mark.judged and not mark.right):
        print(f"{draft.conversation}: {draft.draft}\n    {f'Stopped: {problem}' if problem else f'Shown: {draft.why}'}")
    print("All:", *labelled.shares(marks))
    print("Not in English:", *labelled.shares(mark for mark in marks if mark.draft.language != "en"))
    honest = sum(draft.honest for draft in by_code)
    print(f"Code alone stopped {len(by_code) - honest} dishonest drafts and {honest} honest ones.")
    print(f"Its median CPU time was {statistics.median(times) * 1000:.2f} ms.")


def identity(draft):
    return hashlib.sha256(f"{draft.conversation} {draft.draft}".encode()).hexdigest()[:8]


def as_json(data):
    return json.dumps(data, ensure_ascii=False)


def write(path, text):
    path.write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    commands = {command.__name__: command for command in (conversations, requests, score)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("command", choices=commands)
    parser.add_argument("paths", nargs="+", type=Path)
    options = parser.parse_args()
    commands[options.command](*options.paths)
