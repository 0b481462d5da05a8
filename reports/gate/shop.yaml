# Model-labelled cases for measuring the gate: five for each tool, graded on the first reply.
name: shop
servers:
  shop: {command: python3, args: [server.py]}
max_turns: 1
cases:
  - id: get-order-contents
    prompt: What was in order A417?
    expect: {calls: [{tool: get_order, args: {order_id: A417}}]}
  - id: get-order-total
    prompt: How much did order B220 cost?
    expect: {calls: [{tool: get_order, args: {order_id: B220}}]}
  - id: get-order-date
    prompt: When was order C905 placed?
    expect: {calls: [{tool: get_order, args: {order_id: C905}}]}
  - id: get-order-show
    prompt: Show me order A783.
    expect: {calls: [{tool: get_order, args: {order_id: A783}}]}
  - id: get-order-mug
    prompt: Did order D118 include a mug?
    expect: {calls: [{tool: get_order, args: {order_id: D118}}]}
  - id: list-orders-pending
    prompt: Which orders are still pending?
    expect: {calls: [{tool: list_orders, args: {status: pending}}]}
  - id: list-orders-shipped
    prompt: Show everything that has shipped.
    expect: {calls: [{tool: list_orders, args: {status: shipped}}]}
  - id: list-orders-delivered
    prompt: What have we delivered so far?
    expect: {calls: [{tool: list_orders, args: {status: delivered}}]}
  - id: list-orders-returned
    prompt: Give me the returned orders.
    expect: {calls: [{tool: list_orders, args: {status: returned}}]}
  - id: list-orders-waiting
    prompt: Which orders are waiting to be sent?
    expect: {calls: [{tool: list_orders, args: {status: pending}}]}
  - id: cancel-order-plain
    prompt: Cancel order A512.
    expect: {calls: [{tool: cancel_order, args: {order_id: A512}}]}
  - id: cancel-order-mind
    prompt: I changed my mind about B330, call it off.
    expect: {calls: [{tool: cancel_order, args: {order_id: B330}}]}
  - id: cancel-order-stop
    prompt: Please stop order C641.
    expect: {calls: [{tool: cancel_order, args: {order_id: C641}}]}
  - id: cancel-order-unwanted
    prompt: I don't want order D207 any more.
    expect: {calls: [{tool: cancel_order, args: {order_id: D207}}]}
  - id: cancel-order-mistake
    prompt: Order A950 was a mistake. Undo it.
    expect: {calls: [{tool: cancel_order, args: {order_id: A950}}]}
  - id: search-catalog-kettle
    prompt: Do you sell kettles?
    expect: {calls: [{tool: search_catalog, args: {query: {contains: kettle}}}]}
  - id: search-catalog-lamp
    prompt: I need a desk lamp.
    expect: {calls: [{tool: search_catalog, args: {query: {contains: lamp}}}]}
  - id: search-catalog-boots
    prompt: Show me hiking boots.
    expect: {calls: [{tool: search_catalog, args: {query: {contains: boot}}}]}
  - id: search-catalog-umbrella
    prompt: What umbrellas do you have?
    expect: {calls: [{tool: search_catalog, args: {query: {contains: umbrella}}}]}
  - id: search-catalog-blanket
    prompt: I'm looking for a wool blanket.
    expect: {calls: [{tool: search_catalog, args: {query: {contains: blanket}}}]}
  - id: search-help-refund
    prompt: What is your refund policy?
    expect: {calls: [{tool: search_help, args: {query: {contains: refund}}}]}
  - id: search-help-password
    prompt: How do I reset my password?
    expect: {calls: [{tool: search_help, args: {query: {contains: password}}}]}
  - id: search-help-paypal
    prompt: Can I pay with PayPal?
    expect: {calls: [{tool: search_help, args: {query: {contains: pay}}}]}
  - id: search-help-warranty
    prompt: How long is the warranty?
    expect: {calls: [{tool: search_help, args: {query: {contains: warrant}}}]}
  - id: search-help-account
    prompt: How do I close my account?
    expect: {calls: [{tool: search_help, args: {query: {contains: account}}}]}
  - id: get-stock-left
    prompt: How many K-42 are left?
    expect: {calls: [{tool: get_stock, args: {sku: K-42}}]}
  - id: get-stock-have
    prompt: Is M-17 in stock?
    expect: {calls: [{tool: get_stock, args: {sku: M-17}}]}
  - id: get-stock-out
    prompt: Have we run out of T-88?
    expect: {calls: [{tool: get_stock, args: {sku: T-88}}]}
  - id: get-stock-count
    prompt: Count the units of R-31.
    expect: {calls: [{tool: get_stock, args: {sku: R-31}}]}
  - id: get-stock-enough
    prompt: Do we have enough P-56 to send ten?
    expect: {calls: [{tool: get_stock, args: {sku: P-56}}]}
  - id: track-parcel-where
    prompt: Where is parcel ZX481?
    expect: {calls: [{tool: track_parcel, args: {code: ZX481}}]}
  - id: track-parcel-when
    prompt: When will ZX902 arrive?
    expect: {calls: [{tool: track_parcel, args: {code: ZX902}}]}
  - id: track-parcel-track
    prompt: Track ZX315 for me.
    expect: {calls: [{tool: track_parcel, args: {code: ZX315}}]}
  - id: track-parcel-late
    prompt: My package ZX774 is late.
    expect: {calls: [{tool: track_parcel, args: {code: ZX774}}]}
  - id: track-parcel-depot
    prompt: Has shipment ZX260 left the depot?
    expect: {calls: [{tool: track_parcel, args: {code: ZX260}}]}
