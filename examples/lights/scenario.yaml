# Cases for the tools in mod.rs, which examples/gate.rs supplies. They are model-labelled.
name: lights
tools:
  factory_reset: {hidden: true} # the agent does not get it either
cases:
  - id: dim
    prompt: Dim the kitchen to 30 percent.
    expect: {calls: [{tool: set_light, args: {room: kitchen, brightness: 30}}]}
  - id: switch-off
    prompt: Switch off the bedroom light.
    expect: {calls: [{tool: set_light, args: {room: bedroom, brightness: 0}}]}
  - id: switch-on
    prompt: Lights on in the hall, please.
    expect: {calls: [{tool: set_light, args: {room: hall, brightness: {min: 1}}}]}
  - id: half
    prompt: Put the bedroom at half brightness.
    expect: {calls: [{tool: set_light, args: {room: bedroom, brightness: 50}}]}
  - id: two-rooms
    prompt: Turn off the kitchen and the hall.
    expect:
      calls:
        - {tool: set_light, args: {room: kitchen, brightness: 0}}
        - {tool: set_light, args: {room: hall, brightness: 0}}
  - id: left-on
    prompt: Did I leave the kitchen light on?
    expect: {calls: [{tool: get_light, args: {room: kitchen}}]}
  - id: how-bright
    prompt: How bright is the hall right now?
    expect: {calls: [{tool: get_light, args: {room: hall}}]}
  - id: thanks
    prompt: Thanks, good night!
    expect: {calls: []}
