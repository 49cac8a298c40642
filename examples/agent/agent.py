"""An agent for scn to test: the OpenAI Agents SDK with its stock MCP client.

The model is AGENT_MODEL at OPENAI_BASE_URL, with the key in OPENAI_API_KEY.
"""
import asyncio
import os
import sys

from agents import Agent, OpenAIChatCompletionsModel, Runner, set_tracing_disabled
from agents.mcp import MCPServerStreamableHttp
from openai import AsyncOpenAI


async def main() -> None:
    set_tracing_disabled(True)  # or the SDK uploads each trial
    model = OpenAIChatCompletionsModel(os.environ["AGENT_MODEL"], AsyncOpenAI())
    async with MCPServerStreamableHttp({"url": os.environ["SCN_MCP_URL"]}) as tools:
        agent = Agent(name="support", instructions=os.environ["SCN_SYSTEM"], model=model, mcp_servers=[tools])
        result = await Runner.run(agent, sys.stdin.read())
    print(result.final_output)


asyncio.run(main())
