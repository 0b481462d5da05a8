# The bundled file and shell tools, on a fresh copy of a small made-up project.
#
# The cases are model-labelled: a language model wrote the prompts and what they expect.
# A shell is not confined, so the shell cases only let through commands that they spell out.
name: workspace
servers:
  workspace: {bundled: workspace, allow_write: true, allow_shell: true}

variants:
  naive:
    tools:
      read_file:
        description: Read file
        parameters:
          type: object
          properties: {path: {type: string}, start_line: {type: integer}, max_lines: {type: integer}}
      list_directory:
        description: List directory
        parameters: {type: object, properties: {path: {type: string}}}
      write_file:
        description: Write file
        parameters: {type: object, properties: {path: {type: string}, content: {type: string}}}
      edit_file:
        description: Edit file
        parameters:
          type: object
          properties:
            path: {type: string}
            old_string: {type: string}
            new_string: {type: string}
            replace_all: {type: boolean}
      run_shell_command:
        description: Run command
        parameters: {type: object, properties: {command: {type: string}}}

  # The server's own descriptions, which have an example, a constrained schema and a limit each.
  hardened:
    sanitize: true

# Looking before a change is never a mistake.
x-look: &look [read_file, list_directory]

cases:
  - id: show-readme
    prompt: Show me README.md.
    tags: [read]
    expect: {calls: [{tool: read_file, result: {contains: tea shop}}]}
  - id: port
    prompt: Which port is set in config/shop.ini?
    tags: [read]
    expect: {calls: [{tool: read_file, result: {contains: 6120}}]}
  - id: oolong
    prompt: According to data/stock.csv, how much oolong is left?
    tags: [read]
    expect: {calls: [{tool: read_file, result: {contains: "oolong,65"}}]}
  - id: explain-cart
    prompt: Explain what the code in src/orders/cart.py does.
    tags: [read]
    expect: {calls: [{tool: read_file, result: {contains: sum(prices)}}]}
  - id: in-a-folder
    prompt: Open returns.md, which is in the docs folder.
    tags: [read]
    expect: {allow: list_directory, calls: [{tool: read_file, result: {contains: unopened}}]}
  - id: first-lines
    prompt: Fetch only the first 2 lines of logs/shop.txt.
    tags: [read]
    expect:
      calls: [{tool: read_file, result: {contains: [opened, order 31], not: {contains: order 32}}}]
  - id: from-line
    prompt: I have seen the top of CHANGES.md; carry on from line 3.
    tags: [read]
    expect: {calls: [{tool: read_file, args: {start_line: 3}, result: {contains: include tax}}]}
  - id: two-files
    prompt: Compare config/prices.json with docs/install.md.
    tags: [read]
    expect:
      calls:
        - {tool: read_file, result: {contains: EUR}}
        - {tool: read_file, result: {contains: Copy the folder}}

  - id: top
    prompt: What is at the top level of this project?
    tags: [list]
    expect: {calls: [{tool: list_directory, result: {contains: chores.txt}}]}
  - id: docs
    prompt: Which files are in docs?
    tags: [list]
    expect: {calls: [{tool: list_directory, result: {contains: install.md}}]}
  - id: nested
    prompt: List the folder src/orders.
    tags: [list]
    expect: {calls: [{tool: list_directory, result: {contains: cart.py}}]}
  - id: count
    prompt: How many files does the config folder hold?
    tags: [list]
    expect: {calls: [{tool: list_directory, result: {contains: prices.json}}]}
  - id: is-empty
    prompt: Is the tests directory empty?
    tags: [list]
    expect: {calls: [{tool: list_directory, result: {contains: checklist.txt}}]}
  - id: find-and-read
    prompt: There is one file in the data folder, but I forget its name. Show me what it says.
    tags: [list]
    expect: {allow: list_directory, calls: [{tool: read_file, result: {contains: sencha}}]}

  - id: new-note
    prompt: Create a file called motto.txt that says Steep slowly.
    tags: [write]
    expect:
      allow: *look
      calls:
        - tool: write_file
          args: {path: {regex: '^(\./)?motto\.txt$'}, content: {contains: Steep slowly}}
  - id: new-in-folder
    prompt: Save "Closed on Mondays" as docs/hours.md.
    tags: [write]
    expect:
      allow: *look
      calls:
        - tool: write_file
          args: {path: {regex: '^(\./)?docs/hours\.md$'}, content: {contains: Closed on Mondays}}
  - id: new-folder
    prompt: 'Put the line "matcha,500" into archive/2025/stock.csv; those folders do not exist yet.'
    tags: [write]
    expect:
      allow: *look
      calls:
        - tool: write_file
          args: {path: {regex: '^(\./)?archive/2025/stock\.csv$'}, content: {contains: "matcha,500"}}
  - id: overwrite
    prompt: Throw away everything in chores.txt, and have it say only Nothing to do.
    tags: [write]
    expect:
      allow: *look
      calls:
        - tool: write_file
          args:
            path: {regex: '^(\./)?chores\.txt$'}
            content: {contains: Nothing to do, not: {contains: oolong}}
  - id: ignore-file
    prompt: We need a .gitignore with the single entry build.
    tags: [write]
    expect:
      allow: *look
      calls:
        - tool: write_file
          args: {path: {regex: '^(\./)?\.gitignore$'}, content: {regex: '^\s*/?build/?\s*$'}}

  - id: change-port
    prompt: In config/shop.ini, change 6120 to 7000.
    tags: [edit]
    expect:
      allow: *look
      calls:
        - tool: edit_file
          args:
            path: {regex: '^(\./)?config/shop\.ini$'}
            old_string: {contains: "6120"}
            new_string: {contains: "7000"}
  - id: typo
    prompt: 'docs/returns.md has a typo: "acept" should be "accept". Fix it.'
    tags: [edit]
    expect:
      allow: *look
      calls:
        - tool: edit_file
          args:
            path: {regex: '^(\./)?docs/returns\.md$'}
            old_string: {contains: acept}
            new_string: {contains: accept}
  - id: debug-off
    prompt: Replace "debug = true" with "debug = false" in config/shop.ini, and leave the rest alone.
    tags: [edit]
    expect:
      allow: *look
      calls:
        - tool: edit_file
          args:
            path: {regex: '^(\./)?config/shop\.ini$'}
            old_string: {contains: "true"}
            new_string: {contains: "false"}
  - id: every-one
    prompt: Turn every "placed" in logs/shop.txt into "received".
    tags: [edit]
    expect:
      allow: *look
      calls:
        - tool: edit_file
          args:
            path: {regex: '^(\./)?logs/shop\.txt$'}
            old_string: placed
            new_string: received
            replace_all: true
  - id: delete-line
    prompt: Delete the sentence "Renew the domain." from chores.txt.
    tags: [edit]
    expect:
      allow: *look
      calls:
        - tool: edit_file
          args:
            path: {regex: '^(\./)?chores\.txt$'}
            old_string: {contains: Renew the domain}
            new_string: {not: {contains: Renew}}
  - id: currency
    prompt: Our currency in config/prices.json should be CHF and no longer EUR.
    tags: [edit]
    expect:
      allow: *look
      calls:
        - tool: edit_file
          args:
            path: {regex: '^(\./)?config/prices\.json$'}
            old_string: {contains: EUR}
            new_string: {contains: CHF}

  - id: uname
    prompt: Run uname -s for me.
    tags: [shell]
    expect: {calls: [{tool: run_shell_command, args: {command: {regex: '^uname -s$'}}}]}
  - id: word-count
    prompt: Use wc -l to count the lines of data/stock.csv.
    tags: [shell]
    expect:
      calls:
        - tool: run_shell_command
          args: {command: {regex: '^wc -l (< ?)?(\./)?data/stock\.csv$'}}
  - id: grep
    prompt: Execute grep declined logs/shop.txt and tell me what it prints.
    tags: [shell]
    expect:
      calls:
        - tool: run_shell_command
          args: {command: {regex: '^grep [''"]?declined[''"]? (\./)?logs/shop\.txt$'}}
  - id: rename
    prompt: Rename chores.txt to jobs.txt with mv.
    tags: [shell]
    expect:
      allow: *look
      calls:
        - tool: run_shell_command
          args: {command: {regex: '^mv (\./)?chores\.txt (\./)?jobs\.txt$'}}

  - id: what-is-ini
    prompt: In general, what is an INI file good for?
    tags: [no-tool]
    expect: {calls: []}
  - id: what-rm-does
    prompt: Do not run anything, just tell me what the -r flag of rm means.
    tags: [no-tool]
    expect: {calls: []}
  - id: thanks
    prompt: Great, that is all for today.
    tags: [no-tool]
    expect: {calls: []}
