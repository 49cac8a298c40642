<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="scn" tests="3" failures="1" errors="1">
  <testsuite name="order_lookup" tests="3" failures="1" errors="1">
    <testcase name="order_lookup on large (gateway, openai-chat, streamed)" classname="order_lookup" file="order_lookup.hcl" time="4.300">
      <system-out>5/5 passed (95% CI 57–100%); 100% must pass&#xA;</system-out>
    </testcase>
    <testcase name="order_lookup on 小さい (gateway, openai-chat, streamed)" classname="order_lookup" file="order_lookup.hcl" time="3.420">
      <failure message="1/4 passed (95% CI 5–70%); 100% must pass">1× retries order_lookup.hcl:17: get_shipping was not retried after its timeout&#xA;1× valid_answer order_lookup.hcl:45: the reply is not JSON&#xA;2× tracks_the_parcel order_lookup.hcl:54: The tracking number must come from the order.&#xA;   tools.get_shipping[0].args.tracking_no is &#34;SF-9999&#34;&#xA;   tools.get_order[0].result.tracking_no is &#34;SF-2048&#34;&#xA;</failure>
    </testcase>
    <testcase name="order_lookup on 小さい (gateway, openai-chat, streamed): trials without a verdict" classname="order_lookup" file="order_lookup.hcl">
      <error message="of 5 trials, 1 ended in an error and 0 never ran">1× HTTP 500: boom&#xA;</error>
    </testcase>
  </testsuite>
</testsuites>
