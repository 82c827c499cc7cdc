import { html } from "lit";

export const report = html`<article class="paper">
  <h2>Should support move to the small model?</h2>
  <p>
    We pay for the large model on every ticket, though most ask one of a dozen questions. After fine-tuning on last
    year's tickets, <strong>a smaller model</strong> answers most tickets just as well, at a sixth of the cost.
  </p>
  <h3>What we saw</h3>
  <p>
    We trained for 10,000 steps. Over the last third, train loss fell while test loss rose, so the figures here are from
    an earlier checkpoint. Answers were graded against what the support team had sent.
  </p>
  <ul>
    <li>Accounts, billing and shipping are within two points of the large model.</li>
    <li>Refunds are much worse, mostly where the policy changed during the year.</li>
    <li>The median answer comes in under a second.</li>
  </ul>
  <h3>What we propose</h3>
  <p>
    Send a tenth of tickets to the small model for two weeks, and compare how many are reopened. Refunds stay with the
    large model until we have retrained on the new policy.
  </p>
</article>`;
