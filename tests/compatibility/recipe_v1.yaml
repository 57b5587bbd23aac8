# A frozen sample of version 1, with every key. Later releases must read it as this one does: do not edit it.
version: 1
name: every-key
description: Every key of the format
id: 4f1c9a7e
imported: chrome-recorder
params:
  - {name: customer, description: Who orders, default: Ada}
  - {name: count, type: number, default: 007}
  - {name: due, type: date, default: 2031-04-30}
  - {name: size, type: choice, choices: [S, M, no], default: no}
  - {name: photo, type: file}
  - {name: pin, type: secret}
  - {name: 密码, secret: true}
outputs:
  - {name: rows, type: table, description: What is on offer}
  - {name: link}
  - {name: receipts, type: "file[]"}
key: [customer, count]
signed_in: {text: "Signed in as {{account}}", exists: "#me", url: /shop}
steps:
  - action: navigate
    url: https://shop.example/?for={{customer}}
  - action: type
    when: {exists: "#pin"}
    optional: true
    value: "{{pin}}"
    entry: keys
    caret: end
    formatted: true
    selector: "#pin"
    alternatives: ["[name=pin]"]
    hint: PIN
  - {action: press, value: Enter, signs_in: true}
  - {action: select, values: ["{{size}}", L], label: Size}
  - {action: check, checked: false, selector: "#news", commit: false}
  - {action: upload, value: "{{photo}}", entry: drop, selector: "#zone"}
  - {action: hover, selector: "#menu", scroll_in: page}
  - {action: drag, selector: "#card", to: {role: list, name: Done}, to_x: 0.5, to_y: 0.25}
  - {action: scroll, value: end}
  - action: click
    intent: Order
    id: order
    button: right
    clicks: 2
    modifiers: [Shift]
    commit: true
    destructive: true
    terms: {Total: "$12.00"}
    precheck: {text: In stock}
    dialogs:
      - {type: prompt, message: "Due *?", accept: false, text: "{{due}}"}
    verify:
      text: Thanks
      exists: .done
      url: /orders/{id}
      loads: true
      opens_tab: true
      closes_tab: true
      requests:
        - {method: POST, url: /orders, operation: mutation Order, status: 303, redirect: "/orders/{id}",
           shape: [id], creates: {order_id: "redirect:2"}, optional: true}
      shows: Order {{order_id}}
      redraws: true
      record: {url: "https://shop.example/orders", contains: ["{{customer}}"], loaded: Orders, selector: tr, absent: true}
    timeout_ms: 20000
    tab: 1
    page: /shop
    frame: "#outer >>> #inner"
    click_x: 0.25
    click_y: 0.75
    quick: true
    target: {role: button, name: Order, text: Go, record: ["{{customer}}", Open], within: [dialog], near: Basket,
      hint: Order now, tag: button, type: submit, test_id: order, id: go, field_name: go, href: /go, classes: big,
      twin: 1 of 2, selectors: ["#go"], path: form/button, box: [1, 2, 30, 40]}
    drifted: The button was renamed
  - {action: wait, network: true}
  - {action: extract, bind: link, selector: a, attribute: href}
  - {action: extract, bind: rows, selector: tr, columns: {price: .price, link: a@href}}
  - {action: wait, js: "window.ready"}
  - action: for_each
    items: rows
    item: row
    next: a.next
    limit: 3
    steps:
      - {action: call, recipe: other.yaml, params: {price: "{{row.price}}"}}
  - {action: download, bind: receipts, selector: "#receipt"}
  - {action: back}
  - {action: forward}
  - {action: reload}
  - {action: close_tab}
  - {action: manual, value: Sign the paper copy}
end_url: https://shop.example/orders/7
origins: [https://pay.example]
background: [POST /ping]
context: {viewport: 1280x800, locale: de-DE, timezone: Europe/Berlin, permissions: [geolocation]}
