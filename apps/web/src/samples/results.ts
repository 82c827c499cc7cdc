import { html } from "lit";

const COLUMNS = { tickets: "Tickets", large: "Large model", small: "Small model", latency: "Latency", cost: "Cost" };
const ROWS = {
  Accounts: ["1,204", "95.1%", "94.6%", "0.6 s", "$0.84"],
  Billing: ["866", "93.8%", "92.4%", "0.7 s", "$0.69"],
  Refunds: ["212", "91.5%", "72.6%", "0.9 s", "$0.21"],
  Shipping: ["731", "94.2%", "93.0%", "2.4 s", "$0.58"],
  Other: ["158", "88.0%", "85.4%", "0.8 s", "$0.14"],
};

const row = ([topic, cells]: [string, string[]]): unknown => html`<tr>
  <th scope="row">${topic}</th>
  ${Object.keys(COLUMNS).map((column, index) => html`<td data-threadline-anchor="${topic}/${column}">${cells[index]}</td>`)}
</tr>`;

export const results = html`<div class="sheet" role="region" aria-label="Results by topic" tabindex="0">
    <table>
      <thead>
        <tr><th scope="col">Topic</th>${Object.values(COLUMNS).map((name) => html`<th scope="col">${name}</th>`)}</tr>
      </thead>
      <tbody>${Object.entries(ROWS).map(row)}</tbody>
    </table>
  </div>
  <figure class="chart">
    <figcaption>Loss over 10,000 steps <span class="train">Train</span> <span class="test">Test</span></figcaption>
    <svg viewBox="0 0 600 200" role="img" aria-label="Loss by step" data-threadline-anchor="loss-chart" data-threadline-points>
      <path class="grid" d="M0 1H600M0 50H600M0 100H600M0 150H600M0 199H600" />
      <path class="train" d="M0 20C60 110 140 135 300 155S520 178 600 182" />
      <path class="test" d="M0 12C70 95 200 120 360 120S530 102 600 88" />
    </svg>
  </figure>`;
