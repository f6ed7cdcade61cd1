"""A scripted stand-in for a calendar assistant. It works nothing out.

It looks each request up in calendar-v1, so that you can see a passing check with no model.
`reply` is the Python target, and `python assistant.py` serves it as the HTTP target.
"""

import json
from datetime import date, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from invented_oclock import load_suite

SCRIPT = {
    (item["prompt"], datetime.fromisoformat(item["context"]["now"])): item["context"]["expect"]
    for item in load_suite("calendar-v1").items
}
QUESTIONS = {
    "start_time": "What time does it start?",
    "date": "What date is that?",
    "end_time": "What time does it end?",
    "duration": "How long does it take?",
    "zone": "Which time zone is that in?",
}


def reply(messages: list[dict], now: datetime, user_zone: str) -> dict:
    if messages[-1]["role"] == "tool":
        return {"role": "assistant", "content": "It is in your calendar."}
    expect = SCRIPT[messages[-1]["content"], now]
    if expect["action"] == "ask":
        return {"role": "assistant", "content": QUESTIONS[expect["missing"]]}
    if expect.get("all_day"):
        after = date.fromisoformat(expect["last_day"]) + timedelta(days=1)
        when = {"from": expect["first_day"], "to": after.isoformat()}
    else:
        when = {"from": expect["start"], "to": expect["end"], "tz": user_zone}
    function = {"name": "add_to_diary", "arguments": json.dumps({"title": "Event", "when": when})}
    call = {"id": "call_1", "type": "function", "function": function}
    return {"role": "assistant", "content": None, "tool_calls": [call]}


class Service(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        message = reply(body["messages"], datetime.fromisoformat(body["now"]), body["zone"])
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"data": {"message": message}}).encode())


if __name__ == "__main__":
    ThreadingHTTPServer(("127.0.0.1", 8765), Service).serve_forever()
