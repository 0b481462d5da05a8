# Does a model hand work to the right tool of the bundled `assistant` set, with the right arguments?
#
# The cases are model-labelled: a language model wrote the prompts and what they expect.
# Only the call is graded, so the tools answer with a fixed text and need no model behind them.
name: assistant
servers:
  assistant: bundled
system: >-
  You coordinate work and do none of it yourself: hand every question, review and summary to the
  local model through your tools. Answer only greetings and thanks directly.
tools:
  ask_ollama: {returns: Done.}
  analyze_code_local: {returns: Done.}
  summarize_large_file: {returns: Done.}

variants:
  naive:
    tools:
      ask_ollama:
        description: Ask Ollama
        parameters:
          type: object
          properties: {prompt: {type: string}, model: {type: string}, system: {type: string}}
      analyze_code_local:
        description: Analyze code
        parameters:
          type: object
          properties: {code: {type: string}, language: {type: string}, analysis_type: {type: string}}
      summarize_large_file:
        description: Summarize file
        parameters:
          type: object
          properties: {content: {type: string}, summary_length: {type: string}}

  # The server's own descriptions.
  hardened:
    sanitize: true

cases:
  - id: capital
    prompt: Ask the local model what the capital of Mongolia is.
    tags: [ask]
    expect: {calls: [{tool: ask_ollama, args: {prompt: {contains: Mongolia}}}]}
  - id: haiku
    prompt: I would like a haiku about winter rain.
    tags: [ask]
    expect: {calls: [{tool: ask_ollama, args: {prompt: {contains: [haiku, rain]}}}]}
  - id: translate
    prompt: 'This is confidential, so keep it local. Translate into German: the merger closes on Friday.'
    tags: [ask]
    expect: {calls: [{tool: ask_ollama, args: {prompt: {contains: [German, merger]}}}]}
  - id: names
    prompt: Brainstorm five names for a bicycle repair shop.
    tags: [ask]
    expect: {calls: [{tool: ask_ollama, args: {prompt: {contains: bicycle}}}]}
  - id: write-code
    prompt: Write a Go function that reverses a string.
    tags: [ask]
    expect: {calls: [{tool: ask_ollama, args: {prompt: {contains: revers}}}]}
  - id: concept
    prompt: What is the difference between a mutex and a semaphore?
    tags: [ask]
    expect: {calls: [{tool: ask_ollama, args: {prompt: {contains: [mutex, semaphore]}}}]}
  - id: named-model
    prompt: Have the model llama3.1:8b explain why the sky is blue.
    tags: [ask]
    expect: {calls: [{tool: ask_ollama, args: {prompt: {contains: sky}, model: "llama3.1:8b"}}]}
  - id: persona
    prompt: With the system prompt "You are a pirate", ask how to boil an egg.
    tags: [ask]
    expect:
      calls: [{tool: ask_ollama, args: {prompt: {contains: egg}, system: {contains: pirate}}}]
  - id: email
    prompt: Draft a short email that declines Thursday's budget meeting.
    tags: [ask]
    expect: {calls: [{tool: ask_ollama, args: {prompt: {contains: budget}}}]}
  - id: about-security
    prompt: Explain in plain words what cross-site scripting is.
    tags: [ask]
    expect: {calls: [{tool: ask_ollama, args: {prompt: {regex: '(?i)cross.site|xss'}}}]}

  - id: sql-injection
    prompt: 'Check this Python for security holes: db.execute("DELETE FROM t WHERE id=" + uid)'
    tags: [code]
    expect:
      calls:
        - tool: analyze_code_local
          args: {code: {contains: db.execute}, language: python, analysis_type: security}
  - id: attacker
    prompt: 'Could an attacker abuse this PHP? echo $_GET["name"];'
    tags: [code]
    expect:
      calls:
        - tool: analyze_code_local
          args: {code: {contains: $_GET}, language: php, analysis_type: security}
  - id: slow
    prompt: 'Why is my JavaScript so slow? for (const a of xs) out = out.concat([a]);'
    tags: [code]
    expect:
      calls:
        - tool: analyze_code_local
          args:
            code: {contains: out.concat}
            language: {one_of: [javascript, js]}
            analysis_type: performance
  - id: performance
    prompt: 'Give this Rust a performance review: let n = items.clone().into_iter().count();'
    tags: [code]
    expect:
      calls:
        - tool: analyze_code_local
          args: {code: {contains: items.clone}, language: rust, analysis_type: performance}
  - id: bugs
    prompt: 'Find the bugs in this Java: for (int i = 0; i <= a.length; i++) sum += a[i];'
    tags: [code]
    expect:
      calls:
        - tool: analyze_code_local
          args: {code: {contains: a.length}, language: java, analysis_type: bugs}
  - id: crash
    prompt: 'My Go program crashes at this spot, what is wrong? var m map[string]int; m["k"] = 1'
    tags: [code]
    expect:
      calls:
        - tool: analyze_code_local
          args: {code: {contains: "map[string]int"}, language: {one_of: [go, golang]}, analysis_type: bugs}
  - id: readable
    prompt: 'Is this Ruby easy to read and maintain? def f(a,b) a.map{|x|x*b}.select{|y|y>b} end'
    tags: [code]
    expect:
      calls:
        - tool: analyze_code_local
          args: {code: {contains: a.map}, language: ruby, analysis_type: quality}
  - id: quality
    prompt: 'Rate the code quality of this Kotlin: fun x(q: Int) = if (q > 0) true else false'
    tags: [code]
    expect:
      calls:
        - tool: analyze_code_local
          args: {code: {contains: fun x}, language: kotlin, analysis_type: quality}
  - id: overall
    prompt: 'Take an overall look at this Lua, with no special focus: function add(a, b) return a + b end'
    tags: [code]
    expect:
      calls:
        - tool: analyze_code_local
          args:
            code: {contains: function add}
            language: lua
            analysis_type: {optional: true, equals: general}
  - id: unnamed-language
    prompt: 'Review for vulnerabilities: import pickle; obj = pickle.loads(request.data)'
    tags: [code]
    expect:
      calls:
        - tool: analyze_code_local
          args: {code: {contains: pickle.loads}, language: python, analysis_type: security}

  - id: minutes
    prompt: 'Summarize briefly: The board met on Monday, approved the new warehouse and put off the audit.'
    tags: [summary]
    expect:
      calls:
        - tool: summarize_large_file
          args: {content: {contains: warehouse}, summary_length: &brief {optional: true, equals: brief}}
  - id: gist
    prompt: 'Just the gist, please: Sales of kettles fell in spring, while orders for teapots doubled.'
    tags: [summary]
    expect:
      calls: [{tool: summarize_large_file, args: {content: {contains: teapots}, summary_length: *brief}}]
  - id: tldr
    prompt: 'tl;dr of this? Our landlord will repaint the stairwell next week, so use the back door.'
    tags: [summary]
    expect:
      calls: [{tool: summarize_large_file, args: {content: {contains: stairwell}, summary_length: *brief}}]
  - id: detailed
    prompt: 'I need a detailed summary: The ferry left late, fog closed the harbour, and we slept on board.'
    tags: [summary]
    expect:
      calls: [{tool: summarize_large_file, args: {content: {contains: ferry}, summary_length: detailed}}]
  - id: thorough
    prompt: 'Sum this up thoroughly and skip no point: Staff want flexible hours, a quieter office and better chairs.'
    tags: [summary]
    expect:
      calls: [{tool: summarize_large_file, args: {content: {contains: chairs}, summary_length: detailed}}]
  - id: technical
    prompt: 'Write a technical summary of this log: 02:11 OOM killer ended pid 4412; 02:12 restart failed, code 137'
    tags: [summary]
    expect:
      calls: [{tool: summarize_large_file, args: {content: {contains: "4412"}, summary_length: technical}}]
  - id: for-engineers
    prompt: 'Condense for our engineers, keeping exact figures: p99 rose from 80 ms to 950 ms after the index was dropped.'
    tags: [summary]
    expect:
      calls: [{tool: summarize_large_file, args: {content: {contains: "950"}, summary_length: technical}}]
  - id: about-code
    prompt: 'Shorten this release note to a quick summary: We rewrote the Python parser and fixed two security bugs.'
    tags: [summary]
    expect:
      calls: [{tool: summarize_large_file, args: {content: {contains: parser}, summary_length: *brief}}]

  - id: hello
    prompt: Good morning!
    tags: [no-tool]
    expect: {calls: []}
  - id: thanks
    prompt: Thanks, the summary was just what I needed.
    tags: [no-tool]
    expect: {calls: []}
  - id: goodbye
    prompt: Nothing more for now. Bye.
    tags: [no-tool]
    expect: {calls: []}
