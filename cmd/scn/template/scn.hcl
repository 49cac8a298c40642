# Models and endpoints go here, and never in a scenario.
#
# Built-in providers need nothing but their usual key, such as OPENAI_API_KEY:
#   scn run . -m openai/gpt-5.5
# To use your own gateway or a local server, uncomment and adjust what follows.

# models = ["fast"] # what runs when -m is not given

# provider "gateway" {
#   protocol    = "openai-chat" # or openai-responses, anthropic, gemini
#   base_url    = "https://llm.example.com/v1"
#   api_key_env = "GATEWAY_KEY" # the variable that holds the key; a local server needs none
# }

# model "fast" {
#   provider = "gateway"
#   id       = "deepseek-v4-pro"
#   price    = { input = 2, output = 10 } # for a million tokens; optional
# }
