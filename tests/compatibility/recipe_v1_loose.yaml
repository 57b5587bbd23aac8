# Version 1 takes some keys on actions that have no use for them, and any key at its default. Do not edit this sample.
params:
  - {name: who, default: Ada}
  - {name: amount, type: number, default: "12.50"}
  - {name: people, default: "[]"}
steps:
  - {action: navigate, url: "https://shop.example/a?b={{who}}", label: "Home of {{who}}", quick: true, click_x: 0.5}
  - {action: back, label: Previous page, scroll_in: page, clicks: 1, checked: true, selector: "", values: []}
  - {action: back, click_y: 1, timeout_ms: 5, value: , steps: [], target: ~}
  - {action: reload, commit: true, terms: {Total: "{{amount}}", Tax: }, item: item, entry: insert}
  - {action: type, value: "", label: Note, button: left, url: ""}
  - {action: type, value: ~, hint: null, alternatives: "#one", network: no}
  - {action: press, value: Control+p, bind: page, modifiers: Shift, label: Print}
  - {action: hover, label: Menu, clicks: 2, hold_ms: 3, button: right}
  - {action: extract, js: "1", bind: rows, label: Rows}
  - action: for_each
    label: People
    selector: li
    items: people
    bind: all
    steps:
      - {action: click, label: Pay, destructive: yes}
      - {action: click, label: Pay}
      - {action: call, recipe: other, label: Other}
  - {action: manual, url: "https://shop.example/sign", target: {role: button, text: Sign}}
  - {action: download, url: "https://shop.example/file"}
  - {action: close_tab, label: Done, frame: iframe}
