version: 1
name: expense
id: b491613a-6715-463e-8cd3-eff5ea09adea
params:
  - name: merchant
    default: Corner Bakery
  - name: amount
    default: "12.40"
steps:
  - action: navigate
    intent: Open http://127.0.0.1:46577/
    url: http://127.0.0.1:46577/
    page: /
  - action: click
    intent: Click the "New expense" link
    verify:
      url: /expenses/new
      loads: true
    page: /
    target: {role: link, name: New expense, near: Expenses, tag: a, href: /expenses/new,
      selectors: ['role=link[name="New expense"]', body > a], path: a, box: [384, 124, 114, 20]}
  - action: type
    intent: Type "{{merchant}}" into the "Merchant" textbox
    value: "{{merchant}}"
    page: /expenses/new
    target: {role: textbox, name: Merchant, near: New expense, tag: input, field_name: merchant,
      selectors: ['role=textbox[name="Merchant"]', 'input[name="merchant"]'], path: form/label/input,
      box: [384, 147, 512, 42]}
  - action: type
    intent: Type "{{amount}}" into the "Amount" textbox
    value: "{{amount}}"
    page: /expenses/new
    target: {role: textbox, name: Amount, near: Merchant, tag: input, field_name: amount,
      selectors: ['role=textbox[name="Amount"]', 'input[name="amount"]'], path: "form/label[2]/input",
      box: [384, 231, 512, 42]}
  - action: check
    intent: Check the "Billable" checkbox
    page: /expenses/new
    quick: true
    target: {role: checkbox, name: Billable, near: Amount, tag: input, type: checkbox, field_name: billable,
      selectors: ['role=checkbox[name="Billable"]', 'input[name="billable"]'], path: "form/label[3]/input",
      box: [388, 294, 13, 13]}
  - action: click
    intent: Click the "Save expense" button
    commit: true
    verify:
      url: /expenses/{id}
      loads: true
      requests:
        - {method: POST, url: /expenses, status: 303, redirect: "/expenses/{id}", creates: {expense_id: "redirect:2"}}
      record:
        url: http://127.0.0.1:46577/expenses/{{expense_id}}
        contains: ["{{merchant}}", "{{amount}}"]
        loaded: Receipt
    page: /expenses/new
    quick: true
    target: {role: button, name: Save expense, near: Billable, tag: button,
      selectors: ['role=button[name="Save expense"]', body > form > button], path: form/button,
      box: [384, 331, 161, 46]}
end_url: http://127.0.0.1:46577/expenses/1
context:
  viewport: "1280x713"
  locale: en-US
  timezone: UTC
