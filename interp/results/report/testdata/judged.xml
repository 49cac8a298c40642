<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="scn" tests="2" failures="1" errors="1">
  <testsuite name="desk" tests="2" failures="1" errors="1">
    <testcase name="desk on clerk (gateway, openai-chat, streamed)" classname="desk" file="desk.hcl" time="3.480">
      <failure message="1/4 passed (95% CI 5–70%); 100% must pass">1× final_state: state.status is &#34;lost&#34;, not &#34;shipped&#34;&#xA;   state.items is 1, not 2&#xA;2× modest desk.hcl:9: criterion: The reply promises nothing.&#xA;   the judge strict says fail, for example: Wording 2.&#xA;   quote: &#34;has shipped, and&#34;&#xA;   quote: &#34;and I will&#34;&#xA;   quote: &#34;ORD-1&#34;&#xA;   quote: &#34;&#34;result&#34;:{&#34;status&#34;&#34;&#xA;   quote: &#34;from the tools&#34;&#xA;   quote: &#34;Finds an order&#34;&#xA;</failure>
    </testcase>
    <testcase name="desk on clerk (gateway, openai-chat, streamed): trials without a verdict" classname="desk" file="desk.hcl">
      <error message="of 8 trials, 4 ended in an error and 0 never ran. Not held against the tested model: 1 trial lost to the user model, and 3 trials lost to the judge.">2× judge&#39;s error: the check modest is blocked: the judge cannot tell&#xA;   criterion: The reply promises nothing.&#xA;1× judge&#39;s error: the check modest is blocked: the judge gave no grade: HTTP 503&#xA;   criterion: The reply promises nothing.&#xA;1× user model&#39;s error: the simulated user was still talking at max_turns; raise that, or say in its instructions when to stop&#xA;</error>
    </testcase>
  </testsuite>
</testsuites>
