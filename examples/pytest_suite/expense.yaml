version: 1
name: expense
description: Add an expense to the demo's site
params:
  - {name: site, description: The site's address}
  - {name: merchant}
  - {name: amount}
outputs:
  - {name: saved_amount, type: number}
steps:
  - {action: navigate, url: "{{site}}"}
  - {action: click, label: New expense, commit: false}
  - {action: type, label: Merchant, value: "{{merchant}}"}
  - {action: type, label: Amount, value: "{{amount}}"}
  - {action: click, label: Save expense, commit: true, verify: {text: Expense saved}}
  - {action: extract, selector: "dd:nth-of-type(2)", bind: saved_amount}
