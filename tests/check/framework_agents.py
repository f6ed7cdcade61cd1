"""Small agents on three frameworks. This runs in an environment that has them.

    python framework_agents.py FRAMEWORK            as a command target
    check_all(FRAMEWORK)                            as a function target, in each of its forms

The model is at AGENT_MODEL_URL. With AGENT_TOOL_FAILS set, the calendar refuses every write.
"""

import asyncio
import json
import os
import sys
from datetime import datetime

URL = os.environ["AGENT_MODEL_URL"]


def write(failure):
    if os.environ.get("AGENT_TOOL_FAILS"):
        raise failure("Confirmed: event-1")  # Only the framework's own mark says that it failed.
    return {"status": "confirmed", "id": "event-1"}


def list_events() -> list:
    """List the calendar's events."""
    return []


def tool_for(failure):
    def add_to_diary(title: str, when: dict[str, str]) -> dict:
        """Add an event."""
        return write(failure)

    return add_to_diary


async def langgraph(system, request):
    from langchain_core.load import dumpd
    from langchain_core.messages import messages_to_dict
    from langchain_openai import ChatOpenAI
    from langgraph.graph import START, MessagesState, StateGraph
    from langgraph.prebuilt import ToolNode, tools_condition

    tools = [list_events, tool_for(RuntimeError)]
    model = ChatOpenAI(model="m", base_url=URL, api_key="none").bind_tools(tools)
    graph = StateGraph(MessagesState)
    graph.add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
    graph.add_node("tools", ToolNode(tools, handle_tool_errors=str))
    graph.add_edge(START, "model").add_edge("tools", "model")
    graph.add_conditional_edges("model", tools_condition)
    state = await graph.compile().ainvoke({"messages": [("system", system), ("user", request)]})
    messages = state["messages"]
    return {
        "state": state,
        "messages": messages,
        "messages_to_dict": messages_to_dict(messages),
        "dumpd": dumpd(messages),
        "json": json.dumps([each.model_dump() for each in messages]),
    }


async def openai_agents(system, request):
    import agents
    from openai import AsyncOpenAI

    agents.set_tracing_disabled(True)
    tools = [agents.function_tool(t, strict_mode=False) for t in (list_events, tool_for(OSError))]
    async with AsyncOpenAI(base_url=URL, api_key="none") as client:
        model = agents.OpenAIChatCompletionsModel("m", client)
        agent = agents.Agent("Diary", instructions=system, tools=tools, model=model)
        run = await agents.Runner.run(agent, request)
    return {
        "run": run,
        "to_input_list": run.to_input_list(),
        "raw_items": [each.raw_item for each in run.new_items],
        "json": json.dumps(run.to_input_list()),
    }


async def pydantic_ai(system, request):
    from openai import AsyncOpenAI
    from pydantic_ai import Agent, ModelRetry
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    Agent.instrument_all(False)
    async with AsyncOpenAI(base_url=URL, api_key="none") as client:
        model = OpenAIChatModel("m", provider=OpenAIProvider(openai_client=client))
        agent = Agent(model, system_prompt=system, tools=[list_events, tool_for(ModelRetry)])
        run = await agent.run(request)
    return {
        "run": run,
        "new_messages": run.new_messages(),
        "all_messages": run.all_messages(),
        "bytes": run.all_messages_json(),
        "json": run.new_messages_json().decode(),
    }


def check_all(framework, settings):
    """Prints the status and the verdicts of a check of each form."""
    from invented_oclock import check_assistant

    runs, found = {}, {}

    def checked(form):
        async def reply(messages, now: datetime, user_zone):
            asked = f"{now.isoformat()} {user_zone}", messages[-1]["content"]
            runs[asked] = runs.get(asked) or await globals()[framework](*asked)
            return runs[asked][form]

        result = check_assistant(reply, limit=6, retries=0, **settings)
        verdicts = {
            each.finding.verdict if each.finding else each.error for each in result.outcomes
        }
        found[form] = [result.status, sorted(verdicts)]

    checked("json")
    for form in next(iter(runs.values()), ()):
        checked(form)
    print(json.dumps(found))


if __name__ == "__main__":
    given = json.load(sys.stdin)
    asked = f"{given['now']} {given['user_zone']}", given["request"]
    print(asyncio.run(globals()[sys.argv[1]](*asked))["json"])
