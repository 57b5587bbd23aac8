version: 1
name: approve-payout
description: Approve a supplier's payout
id: e7d94412-64d5-4f62-a335-2e92462efe86
params:
  - name: note
    default: March
  - name: approval_password
    secret: true
steps:
  - action: navigate
    intent: Open http://127.0.0.1:41791/evidence/payouts.html
    url: http://127.0.0.1:41791/evidence/payouts.html
    page: /evidence/payouts.html
  - action: type
    intent: Type "{{note}}" into the "Note" textbox
    value: "{{note}}"
    page: /evidence/payouts.html
    target: {role: textbox, name: Note, within: [password form], near: Payouts to approve, tag: input, id: note,
      selectors: ['role=textbox[name="Note"]', "#note"], path: main/label/input, box: [86, 143, 249, 36]}
  - action: type
    intent: Type "{{approval_password}}" into the "Approval password" textbox
    value: "{{approval_password}}"
    verify:
      requests:
        - {method: GET, url: /slow}
    page: /evidence/payouts.html
    target: {role: textbox, name: Approval password, within: [password form], near: Note, tag: input, type: password,
      id: password, selectors: ['role=textbox[name="Approval password"]', "#password"], path: "main/label[2]/input",
      box: [527, 143, 249, 36]}
  - action: click
    intent: Click the "Approve" button of "Birch Packaging"
    commit: true
    verify:
      requests:
        - {method: POST, url: /effect, status: 200, shape: [ok=true]}
      shows: Approved
    page: /evidence/payouts.html
    quick: true
    target: {role: button, name: Approve, record: [Birch Packaging, B-0931, Due], near: Due, tag: button,
      selectors: ["#rows > tr:nth-of-type(2) > td:nth-of-type(4) > button"],
      path: "main/table/tbody/tr[2]/td[4]/button", box: [627, 319, 101, 36]}
end_url: http://127.0.0.1:41791/evidence/payouts.html
context:
  viewport: "860x480"
  locale: en-US
  timezone: UTC
