# scn run examples/order_lookup.hcl --config examples/agent/scn.hcl
models = ["agent/support"]

agent "support" {
  command = ["python3", "agent.py"]
}
