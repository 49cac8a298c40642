"""An agent for scn to test: the OpenAI Agents SDK with its stock MCP client.

The model is AGENT_MODEL at OPENAI_BASE_URL, with the key in OPENAI_API_KEY.
"""
import asyncio
import os
import sys

from agents import Agent, OpenAIChatCompletionsModel, Runner, set_tracing_disabled
from agents.mcp import MCPServerStreamableHttp
from openai import APIConnectionError, APIStatusError, AsyncOpenAI

ENDPOINT_FAILED = 75  # scn counts this exit code as an error, and any other as the agent's failure


async def main() -> None:
    set_tracing_disabled(True)  # or the SDK uploads each trial
    model = OpenAIChatCompletionsModel(os.environ["AGENT_MODEL"], AsyncOpenAI())
    async with MCPServerStreamableHttp({"url": os.environ["SCN_MCP_URL"]}) as tools:
        agent = Agent(name="support", instructions=os.environ["SCN_SYSTEM"], model=model, mcp_servers=[tools])
        result = await Runner.run(agent, sys.stdin.read())
    print(result.final_output)


try:
    asyncio.run(main())
except (APIConnectionError, APIStatusError) as trouble:
    print(trouble, file=sys.stderr)
    sys.exit(ENDPOINT_FAILED)
