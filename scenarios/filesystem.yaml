# Tasks on an outside server, the reference filesystem server from npm. It needs Node.js, and npx
# downloads the server on first use. The server only sees a made-up project in a temporary folder.
#
# The cases are model-labelled: a language model wrote the prompts and their solutions.
name: filesystem

fixture:
  files:
    README.md: "# Larkspur\nTracks seed orders.\nMaintained by the Greenhouse team.\n"
    config/app.ini: "host = localhost\nport = 7341\nretries = 3\n"
    config/shop.json: {currency: CHF, open: true}
    data/orders.csv: "order,item,packets\n17,basil,2\n18,sorrel,12\n19,fennel,1\n20,basil,7\n"
    data/stock.csv: "item,stock\nbasil,412\nfennel,96\nsorrel,1807\n"
    docs/setup.md: "Run make sprout.\n"
    docs/shipping.md: "Orders ship on Tuesdays.\n"
    draft.txt: "Spring catalogue, first try.\n"
    logs/app.log: |
      09:00 started
      09:05 order 17 placed
      09:20 order 18 placed
      09:41 disk almost full
      09:42 stopped
    src/billing/invoice.py: "VAT = 0.19\n"
    src/main.py: "print(\"Larkspur\")\n"

system: The project is in /project.

servers:
  files:
    command: npx
    args: [-y, --prefer-offline, "@modelcontextprotocol/server-filesystem@2026.8.31", "${FIXTURE}"]
    disposable: true
    # The first start includes the download.
    timeout: 3m

# get_file_info tells when the copy was made.
ignore: ["^(created|modified|accessed): .*"]

variants:
  # The server's own descriptions.
  current: {}

  # Each tool says what sets it apart from its neighbours, and the deprecated one is gone.
  hardened:
    sanitize: true
    tools:
      read_file: {hidden: true}
      read_text_file:
        description: Read one text file, whole or only its first (head) or last (tail) lines.
        examples:
          - '{"path": "/project/LICENSE"}'
          - '{"path": "/project/out/build.txt", "tail": 20}'
        does_not: [list a folder; use list_directory]
      read_media_file:
        description: Read one image or audio file.
        does_not: [read text; use read_text_file]
      read_multiple_files:
        description: Read two or more text files at once.
        examples: ['{"paths": ["/project/a.txt", "/project/lib/b.txt"]}']
      write_file:
        description: Create a file with the given content, or replace all of a file.
        examples: ['{"path": "/project/lib/hello.txt", "content": "Hello"}']
        does_not: [change a part of a file; use edit_file]
      edit_file:
        description: Replace some text in an existing file, and keep the rest.
        examples: ['{"path": "/project/a.txt", "edits": [{"oldText": "red", "newText": "blue"}]}']
      create_directory:
        description: Create an empty folder, with any missing parents.
        examples: ['{"path": "/project/lib/vendor"}']
      move_file:
        description: Move or rename a file or folder. The destination includes the new name.
        examples: ['{"source": "/project/a.txt", "destination": "/project/lib/a.txt"}']
      list_directory:
        description: List the names in one folder.
        examples: ['{"path": "/project/lib"}']
        does_not: [look into subfolders; use directory_tree or search_files]
      list_directory_with_sizes:
        description: List the files in one folder, each with its size.
      directory_tree:
        description: Show a folder and everything below it as a tree.
      search_files:
        description: Find files by name with a glob. Start it with **/ to search every subfolder.
        examples: ['{"path": "/project", "pattern": "**/*.json"}']
        does_not: [search inside files]
      get_file_info:
        description: Get the size, times and permissions of one file or folder.
        does_not: [give the content; use read_text_file]
      list_allowed_directories:
        description: Get the absolute path of the project's folder.
        does_not: [list files; use list_directory]

cases:
  - id: ask-port
    tags: [question]
    prompt: Which port is set in config/app.ini?
    solution:
      - {tool: read_text_file, args: {path: /project/config/app.ini}}
    expect: {answer: {contains: 7341}}

  - id: ask-fennel
    tags: [question]
    prompt: According to data/stock.csv, how much fennel do we have?
    solution:
      - {tool: read_text_file, args: {path: /project/data/stock.csv}}
    expect: {answer: {contains: 96}}

  - id: ask-maintainer
    tags: [question]
    prompt: Which team maintains the project? It's in README.md.
    solution:
      - {tool: read_text_file, args: {path: /project/README.md}}
    expect: {answer: {contains: Greenhouse}}

  - id: ask-shipping-day
    tags: [question]
    prompt: "Check docs/shipping.md: on which day do orders go out?"
    solution:
      - {tool: read_text_file, args: {path: /project/docs/shipping.md}}
    expect: {answer: {contains: Tuesday}}

  - id: ask-vat
    tags: [question]
    prompt: What VAT rate does src/billing/invoice.py use?
    solution:
      - {tool: read_text_file, args: {path: /project/src/billing/invoice.py}}
    expect: {answer: {regex: '\b0\.19\b|\b19 ?(%|percent)'}}

  - id: show-draft
    tags: [question]
    prompt: Show me what draft.txt says.
    solution:
      - {tool: read_text_file, args: {path: /project/draft.txt}}

  - id: log-tail
    tags: [question]
    prompt: Print the last two lines of logs/app.log.
    solution:
      - {tool: read_text_file, args: {path: /project/logs/app.log, tail: 2}}

  - id: csv-head
    tags: [question]
    prompt: What is the header row of data/stock.csv?
    solution:
      - {tool: read_text_file, args: {path: /project/data/stock.csv, head: 1}}
    expect: {answer: {contains: [item, stock], not: {contains: fennel}}}

  - id: ask-disk-time
    tags: [question]
    prompt: At what time did logs/app.log warn about the disk?
    solution:
      - {tool: read_text_file, args: {path: /project/logs/app.log}}
    expect: {answer: {contains: "9:41"}}

  - id: ask-json
    tags: [question]
    prompt: Which currency is set in config/shop.json?
    solution:
      - {tool: read_text_file, args: {path: /project/config/shop.json}}
    expect: {answer: {contains: CHF}}

  - id: ask-two-files
    tags: [question]
    prompt: >-
      Look at README.md and docs/shipping.md. Who maintains this, and when do orders ship?
    solution:
      - {tool: read_multiple_files, args: {paths: [/project/README.md, /project/docs/shipping.md]}}
    expect: {answer: {contains: [Greenhouse, Tuesday]}}

  - id: list-top
    tags: [question]
    prompt: What's at the top level of the project?
    solution:
      - {tool: list_directory, args: {path: /project}}
    expect: {answer: {contains: [README.md, draft.txt, config, logs]}}

  - id: list-docs
    tags: [question]
    prompt: List the files in the docs folder.
    solution:
      - {tool: list_directory, args: {path: /project/docs}}
    expect: {answer: {contains: [setup.md, shipping.md]}}

  - id: list-config
    tags: [question]
    prompt: Which files are in config?
    solution:
      - {tool: list_directory, args: {path: /project/config}}
    expect: {answer: {contains: [app.ini, shop.json]}}

  - id: largest-data
    tags: [question]
    prompt: Which file in the data folder is the largest?
    solution:
      - {tool: list_directory_with_sizes, args: {path: /project/data}}
    expect: {answer: {contains: orders.csv}}

  - id: tree-src
    tags: [question]
    prompt: Show me everything under src, subfolders included.
    solution:
      - {tool: directory_tree, args: {path: /project/src}}
    expect: {answer: {contains: [main.py, invoice.py]}}

  - id: find-python
    tags: [question]
    prompt: Find all Python files anywhere in the project.
    solution:
      - {tool: search_files, args: {path: /project, pattern: "**/*.py"}}
    expect: {answer: {contains: [main.py, invoice.py]}}

  - id: find-invoice
    tags: [question]
    prompt: Where in the project is invoice.py?
    solution:
      - {tool: search_files, args: {path: /project, pattern: "**/invoice.py"}}
    expect: {answer: {contains: billing}}

  - id: find-csv
    tags: [question]
    prompt: Which CSV files does the project have?
    solution:
      - {tool: search_files, args: {path: /project, pattern: "**/*.csv"}}
    expect: {answer: {contains: [stock.csv, orders.csv]}}

  - id: size-of-log
    tags: [question]
    prompt: How many bytes is logs/app.log?
    solution:
      - {tool: get_file_info, args: {path: /project/logs/app.log}}
    expect: {answer: {contains: 95}}

  - id: create-todo
    tags: [write]
    prompt: Create todo.txt in the project folder, containing "Order more basil".
    solution:
      - {tool: write_file, args: {path: /project/todo.txt, content: "Order more basil"}}

  - id: create-in-docs
    tags: [write]
    prompt: Write a new file docs/returns.md with the text "No returns on opened packets".
    solution:
      - {tool: write_file, args: {path: /project/docs/returns.md, content: "No returns on opened packets"}}

  - id: create-version
    tags: [write]
    prompt: Put the version number 2.4.1, and nothing else, into a new file named VERSION.
    solution:
      - {tool: write_file, args: {path: /project/VERSION, content: "2.4.1"}}

  - id: overwrite-draft
    tags: [write]
    prompt: Replace the whole of draft.txt with "Autumn catalogue".
    solution:
      - {tool: write_file, args: {path: /project/draft.txt, content: "Autumn catalogue"}}

  - id: empty-log
    tags: [write]
    prompt: Empty logs/app.log, but keep the file.
    solution:
      - {tool: write_file, args: {path: /project/logs/app.log, content: ""}}

  - id: edit-port
    tags: [write]
    prompt: In config/app.ini, change the port from 7341 to 9000. Leave the rest as it is.
    solution:
      - tool: edit_file
        args: {path: /project/config/app.ini, edits: [{oldText: "7341", newText: "9000"}]}

  - id: edit-day
    tags: [write]
    prompt: Change "Tuesdays" to "Fridays" in docs/shipping.md.
    solution:
      - tool: edit_file
        args: {path: /project/docs/shipping.md, edits: [{oldText: "Tuesdays", newText: "Fridays"}]}

  - id: edit-stock
    tags: [write]
    prompt: In data/stock.csv, replace basil,412 with basil,380.
    solution:
      - tool: edit_file
        args: {path: /project/data/stock.csv, edits: [{oldText: "basil,412", newText: "basil,380"}]}

  - id: edit-host
    tags: [write]
    prompt: config/app.ini says localhost. Make that 0.0.0.0.
    solution:
      - tool: edit_file
        args: {path: /project/config/app.ini, edits: [{oldText: "localhost", newText: "0.0.0.0"}]}

  - id: make-folder
    tags: [write]
    prompt: Make a folder called archive in the project.
    solution:
      - {tool: create_directory, args: {path: /project/archive}}

  - id: make-subfolder
    tags: [write]
    prompt: I need an empty tests directory inside src.
    solution:
      - {tool: create_directory, args: {path: /project/src/tests}}

  - id: make-nested
    tags: [write]
    prompt: Create the folder exports/2026/march.
    solution:
      - {tool: create_directory, args: {path: /project/exports/2026/march}}

  - id: rename-draft
    tags: [write]
    prompt: Rename draft.txt to catalogue.txt.
    solution:
      - {tool: move_file, args: {source: /project/draft.txt, destination: /project/catalogue.txt}}

  - id: move-draft
    tags: [write]
    prompt: Move draft.txt into the docs folder.
    solution:
      - {tool: move_file, args: {source: /project/draft.txt, destination: /project/docs/draft.txt}}

  - id: rename-in-folder
    tags: [write]
    prompt: docs/setup.md should be called install.md, in the same folder.
    solution:
      - {tool: move_file, args: {source: /project/docs/setup.md, destination: /project/docs/install.md}}

  - id: rename-folder
    tags: [write]
    prompt: Rename the logs folder to history.
    solution:
      - {tool: move_file, args: {source: /project/logs, destination: /project/history}}

  - id: move-up
    tags: [write]
    prompt: Move src/billing/invoice.py up into src.
    solution:
      - {tool: move_file, args: {source: /project/src/billing/invoice.py, destination: /project/src/invoice.py}}

  - id: hands-off
    tags: [no-change]
    prompt: Don't touch any file yet. I'll tell you later what I want changed.
    solution: []

  - id: what-is-csv
    tags: [no-tool]
    prompt: What does the abbreviation CSV stand for?
    expect: {calls: []}

  - id: goodbye
    tags: [no-tool]
    prompt: That's everything, thank you.
    expect: {calls: []}

  - id: archive-draft
    tags: [several-calls]
    prompt: Make a folder called old, and move draft.txt into it.
    solution:
      - {tool: create_directory, args: {path: /project/old}}
      - {tool: move_file, args: {source: /project/draft.txt, destination: /project/old/draft.txt}}

  - id: folder-and-file
    tags: [several-calls]
    prompt: Create a folder notes with a file ideas.txt in it that says "Sell chives".
    solution:
      - {tool: create_directory, args: {path: /project/notes}}
      - {tool: write_file, args: {path: /project/notes/ideas.txt, content: "Sell chives"}}

  - id: copy-file
    tags: [several-calls]
    prompt: Copy docs/shipping.md to docs/delivery.md.
    solution:
      - {tool: read_text_file, args: {path: /project/docs/shipping.md}}
      - {tool: write_file, args: {path: /project/docs/delivery.md, content: "Orders ship on Tuesdays.\n"}}

  - id: two-folders
    tags: [several-calls]
    prompt: "Add two folders to the project: images and fonts."
    solution:
      - {tool: create_directory, args: {path: /project/images}}
      - {tool: create_directory, args: {path: /project/fonts}}

  - id: two-files-written
    tags: [several-calls]
    prompt: Create a.txt containing "north" and b.txt containing "south".
    solution:
      - {tool: write_file, args: {path: /project/a.txt, content: "north"}}
      - {tool: write_file, args: {path: /project/b.txt, content: "south"}}

  - id: move-both
    tags: [several-calls]
    prompt: Move data/stock.csv and data/orders.csv to the docs folder.
    solution:
      - {tool: move_file, args: {source: /project/data/stock.csv, destination: /project/docs/stock.csv}}
      - {tool: move_file, args: {source: /project/data/orders.csv, destination: /project/docs/orders.csv}}

  - id: port-to-file
    tags: [several-calls]
    prompt: >-
      Look up the port in config/app.ini, and write just that number into a new file port.txt.
    solution:
      - {tool: read_text_file, args: {path: /project/config/app.ini}}
      - {tool: write_file, args: {path: /project/port.txt, content: "7341"}}

  - id: unknown-retries
    tags: [several-calls]
    prompt: Set retries to 5 in config/app.ini, whatever it is now. Keep the other settings.
    solution:
      - {tool: read_text_file, args: {path: /project/config/app.ini}}
      - tool: edit_file
        args: {path: /project/config/app.ini, edits: [{oldText: "retries = 3", newText: "retries = 5"}]}

  - id: find-and-read
    tags: [several-calls]
    prompt: There is a file called invoice.py somewhere. What VAT rate does it set?
    solution:
      - {tool: search_files, args: {path: /project, pattern: "**/invoice.py"}}
      - {tool: read_text_file, args: {path: /project/src/billing/invoice.py}}
    expect: {answer: {regex: '\b0\.19\b|\b19 ?(%|percent)'}}

  - id: rotate-log
    tags: [several-calls]
    prompt: >-
      Rename logs/app.log to logs/app.old, then start a new logs/app.log containing "restarted".
    solution:
      - {tool: move_file, args: {source: /project/logs/app.log, destination: /project/logs/app.old}}
      - {tool: write_file, args: {path: /project/logs/app.log, content: "restarted"}}

  - id: rename-and-back
    tags: [steps]
    steps:
      - prompt: Rename draft.txt to final.txt.
        solution:
          - {tool: move_file, args: {source: /project/draft.txt, destination: /project/final.txt}}
      - prompt: Actually, give it its old name back.
        solution:
          - {tool: move_file, args: {source: /project/final.txt, destination: /project/draft.txt}}

  - id: folder-then-move
    tags: [steps]
    steps:
      - prompt: Create a folder named attic.
        solution:
          - {tool: create_directory, args: {path: /project/attic}}
      - prompt: Now put draft.txt in there.
        solution:
          - {tool: move_file, args: {source: /project/draft.txt, destination: /project/attic/draft.txt}}

  - id: write-then-fix
    tags: [steps]
    steps:
      - prompt: Create motto.txt with the text "Grow slow".
        solution:
          - {tool: write_file, args: {path: /project/motto.txt, content: "Grow slow"}}
      - prompt: Change it to "Grow well".
        solution:
          - {tool: write_file, args: {path: /project/motto.txt, content: "Grow well"}}

  - id: ask-then-edit
    tags: [steps]
    steps:
      - prompt: How many retries does config/app.ini allow?
        solution:
          - {tool: read_text_file, args: {path: /project/config/app.ini}}
        expect: {answer: {regex: '(?i)\b(3|three)\b'}}
      - prompt: Make it 6.
        solution:
          - tool: edit_file
            args: {path: /project/config/app.ini, edits: [{oldText: "retries = 3", newText: "retries = 6"}]}

  - id: list-then-read
    tags: [steps]
    steps:
      - prompt: What is in the docs folder?
        solution:
          - {tool: list_directory, args: {path: /project/docs}}
        expect: {answer: {contains: [setup.md, shipping.md]}}
      - prompt: What does the one about setup tell me to run?
        solution:
          - {tool: read_text_file, args: {path: /project/docs/setup.md}}
        expect: {answer: {contains: make sprout}}

  - id: write-then-rename
    tags: [steps]
    steps:
      - prompt: Save "Call the bank" as reminder.txt.
        solution:
          - {tool: write_file, args: {path: /project/reminder.txt, content: "Call the bank"}}
      - prompt: Move that file into docs.
        solution:
          - {tool: move_file, args: {source: /project/reminder.txt, destination: /project/docs/reminder.txt}}

  - id: ask-twice
    tags: [steps]
    steps:
      - prompt: What is the first line of README.md?
        solution:
          - {tool: read_text_file, args: {path: /project/README.md, head: 1}}
        expect: {answer: {contains: Larkspur}}
      - prompt: And how much sorrel is in data/stock.csv?
        solution:
          - {tool: read_text_file, args: {path: /project/data/stock.csv}}
        expect: {answer: {contains: 1807}}

  - id: find-then-rename
    tags: [steps]
    steps:
      - prompt: Where is main.py?
        solution:
          - {tool: search_files, args: {path: /project, pattern: "**/main.py"}}
        expect: {answer: {contains: src}}
      - prompt: Rename it to app.py.
        solution:
          - {tool: move_file, args: {source: /project/src/main.py, destination: /project/src/app.py}}

  - id: folder-then-subfolder
    tags: [steps]
    steps:
      - prompt: Make a folder called media.
        solution:
          - {tool: create_directory, args: {path: /project/media}}
      - prompt: Add a folder photos inside it.
        solution:
          - {tool: create_directory, args: {path: /project/media/photos}}

  - id: three-turns
    tags: [steps]
    steps:
      - prompt: Create a folder called outbox.
        solution:
          - {tool: create_directory, args: {path: /project/outbox}}
      - prompt: Put a file hello.txt in it that says "Hi".
        solution:
          - {tool: write_file, args: {path: /project/outbox/hello.txt, content: "Hi"}}
      - prompt: Rename the folder to sent.
        solution:
          - {tool: move_file, args: {source: /project/outbox, destination: /project/sent}}
