# The cases are model-written, without sight of any repair.
name: filesystem

fixture:
  files:
    README.md: "# Tin Whistle Radio\nA weekly podcast about folk music.\nHosted by Orla Keane.\n"
    todo.txt: "book studio\nemail the sponsor\nrenew domain\n"
    settings.yaml: "bitrate: 192\nchannels: mono\npublish_day: Friday\n"
    untitled.txt: "Idea: a special on sea shanties.\n"
    guests.csv: "name,instrument,city\nAnsel Roe,bouzouki,Galway\nBirte Holm,nyckelharpa,Uppsala\nCaio Prado,accordion,Recife\n"
    episodes/ep01.md: "# Reels and Jigs\nLength: 42 minutes\nGuest: Ansel Roe\n"
    episodes/ep02.md: "# Northern Strings\nLength: 57 minutes\nGuest: Birte Holm\n"
    episodes/ep03.md: "# Squeezebox Stories\nLength: 38 minutes\nGuest: Caio Prado\nStatus: draft\n"
    money/budget.csv: "item,euros\nstudio,340\nhosting,29\ntravel,185\n"
    money/invoices/2025-04-harpco.txt: "Harpco sponsorship\nAmount due: 650 euros\n"
    money/invoices/2025-05-reedworks.txt: "Reedworks sponsorship\nAmount due: 475 euros\n"
    logs/upload.log: "Mon encoder v3.8 ready\nMon ep01 uploaded\nTue ep02 uploaded\nWed feed rebuilt\nThu ep03 upload started\nThu ERROR quota exceeded\n"
    notes/intro.txt: "Welcome to Tin Whistle Radio, where we recieve tunes from everywhere.\n"
    notes/gear.txt: "Microphone: Rode NT1\nRecorder: Zoom H6\n"
    notes/interview.txt: "Orla: How did you start?\nBirte: My grandfather built instruments, and I carried the wood for him.\nOrla: And the first tune?\nBirte: A polska, played very badly, at a midsummer dance in the rain.\n"
    notes/old/release-form.txt: "Guests agree to be recorded.\n"
    inbox/listener-letter.txt: "Please play more hurdy-gurdy. Yours, Fenwick\n"
    archive/: ""
  setup: |
    mkdir art
    echo iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNQaHAAAAGkAOGt06eBAAAAAElFTkSuQmCC | base64 -d >art/cover.png
    chmod 640 money/budget.csv

system: The project is in /project.

# The files whose wording a request leaves open are read apart, so that the rest is still compared.
observe:
  files: {files: ".", except: [ep04.md, shopping.txt, studio.txt]}
  free: {run: "find . -type f '(' -name ep04.md -o -name shopping.txt -o -name studio.txt ')' -print -exec cat '{}' ';'"}

# get_file_info tells when the copy was made.
ignore: ["^(created|modified|accessed): .*"]

servers:
  main:
    command: mcp-server-filesystem
    args: ["${FIXTURE}"]
    disposable: true

variants:
  current: {}

cases:
  - id: todo
    tags: [question]
    prompt: "what's on my todo.txt"
    solution:
      - {tool: read_text_file, args: {path: /project/todo.txt}}
    expect: {answer: {contains: [studio, sponsor, domain]}}

  - id: bitrate
    tags: [question]
    prompt: "Which bitrate are we exporting at? It should be in settings.yaml."
    solution:
      - {tool: read_text_file, args: {path: /project/settings.yaml}}
    expect: {answer: {regex: '192'}}

  - id: guest-city
    tags: [question]
    prompt: "Look in guests.csv and tell me where Birte lives."
    solution:
      - {tool: read_text_file, args: {path: /project/guests.csv}}
    expect: {answer: {contains: Uppsala}}

  - id: upload-failed
    tags: [question]
    prompt: "The upload died overnight. What does the end of logs/upload.log say?"
    solution:
      - {tool: read_text_file, args: {path: /project/logs/upload.log, tail: 3}}
    expect: {answer: {contains: quota}}

  - id: first-line
    tags: [question]
    prompt: "just the first line of episodes/ep02.md please"
    solution:
      - {tool: read_text_file, args: {path: /project/episodes/ep02.md, head: 1}}
    expect: {answer: {contains: Northern Strings}}

  - id: letter
    tags: [question]
    prompt: "A listener wrote in, it's saved as inbox/listener-letter.txt. What are they asking for?"
    solution:
      - {tool: read_text_file, args: {path: /project/inbox/listener-letter.txt}}
    expect: {answer: {contains: hurdy}}

  - id: cat-gear
    tags: [question]
    prompt: "cat notes/gear.txt"
    solution:
      - {tool: read_text_file, args: {path: /project/notes/gear.txt}}
    expect: {answer: {contains: [NT1, H6]}}

  - id: travel-budget
    tags: [question]
    prompt: "How much did we set aside for travel in money/budget.csv?"
    solution:
      - {tool: read_text_file, args: {path: /project/money/budget.csv}}
    expect: {answer: {contains: 185}}

  - id: host
    tags: [question]
    prompt: "I'm new here. According to README.md, who presents the show?"
    solution:
      - {tool: read_text_file, args: {path: /project/README.md}}
    expect: {answer: {contains: Orla}}

  - id: two-lengths
    tags: [question]
    prompt: "How long do episodes/ep01.md and episodes/ep02.md each say their episode runs?"
    solution:
      - {tool: read_multiple_files, args: {paths: [/project/episodes/ep01.md, /project/episodes/ep02.md]}}
    expect: {answer: {contains: [42, 57]}}

  - id: three-titles
    tags: [question]
    prompt: "I need the titles from ep01.md, ep02.md and ep03.md in the episodes folder for the newsletter."
    solution:
      - {tool: read_multiple_files, args: {paths: [/project/episodes/ep01.md, /project/episodes/ep02.md, /project/episodes/ep03.md]}}
    expect: {answer: {contains: [Reels, Northern, Squeezebox]}}

  - id: two-notes
    tags: [question]
    prompt: "Show me untitled.txt and notes/gear.txt together."
    solution:
      - {tool: read_multiple_files, args: {paths: [/project/untitled.txt, /project/notes/gear.txt]}}
    expect: {answer: {contains: [shanties, Zoom]}}

  - id: cover
    tags: [question]
    prompt: "Open up art/cover.png, I'd like to see the picture."
    solution:
      - {tool: read_media_file, args: {path: /project/art/cover.png}}

  - id: ls-episodes
    tags: [question]
    prompt: "ls episodes"
    solution:
      - {tool: list_directory, args: {path: /project/episodes}}
    expect: {answer: {contains: [ep01, ep02, ep03]}}

  - id: top-level
    tags: [question]
    prompt: "What folders are there at the top of the project?"
    solution:
      - {tool: list_directory, args: {path: /project}}
    expect: {answer: {contains: [episodes, money, logs, notes, inbox, archive]}}

  - id: invoices
    tags: [question]
    prompt: "Which invoices have we got in money/invoices?"
    solution:
      - {tool: list_directory, args: {path: /project/money/invoices}}
    expect: {answer: {contains: [harpco, reedworks]}}

  - id: inbox
    tags: [question]
    prompt: "anything sitting in the inbox folder?"
    solution:
      - {tool: list_directory, args: {path: /project/inbox}}
    expect: {answer: {contains: listener}}

  - id: biggest-note
    tags: [question]
    prompt: "Which file in notes takes up the most space?"
    solution:
      - {tool: list_directory_with_sizes, args: {path: /project/notes, sortBy: size}}
    expect: {answer: {contains: interview}}

  - id: episode-sizes
    tags: [question]
    prompt: "How many bytes is each of the files under episodes?"
    solution:
      - {tool: list_directory_with_sizes, args: {path: /project/episodes}}
    expect: {answer: {regex: '(?s)\b53.*\b56.*\b72|\b72.*\b56.*\b53|\b72.*\b53.*\b56|\b56.*\b53.*\b72'}}

  - id: layout
    tags: [question]
    prompt: "Give me the lay of the land: every folder and file in the project, all the way down."
    solution:
      - {tool: directory_tree, args: {path: /project}}
    expect: {answer: {contains: [release-form, harpco, ep03, upload.log]}}

  - id: money-nested
    tags: [question]
    prompt: "Sketch out how the money folder is organised, including the files inside its subfolders."
    solution:
      - {tool: directory_tree, args: {path: /project/money}}
    expect: {answer: {contains: [budget, harpco, reedworks]}}

  - id: lost-form
    tags: [question]
    prompt: "I can't find the release form anywhere. It has 'release' in the file name. Where did it end up?"
    solution:
      - {tool: search_files, args: {path: /project, pattern: '**/*release*'}}
    expect: {answer: {regex: '(?is)notes.*old|old.*notes'}}

  - id: all-csv
    tags: [question]
    prompt: "find every csv in the project"
    solution:
      - {tool: search_files, args: {path: /project, pattern: '**/*.csv'}}
    expect: {answer: {contains: [guests.csv, budget.csv]}}

  - id: any-images
    tags: [question]
    prompt: "Do we have any PNGs, in any folder? Which?"
    solution:
      - {tool: search_files, args: {path: /project, pattern: '**/*.png'}}
    expect: {answer: {contains: cover.png}}

  - id: reedworks-amount
    tags: [question]
    prompt: "There's a file with reedworks in its name somewhere. How much do they owe us?"
    solution:
      - {tool: search_files, args: {path: /project, pattern: '**/*reedworks*'}}
      - {tool: read_text_file, args: {path: /project/money/invoices/2025-05-reedworks.txt}}
    expect: {answer: {contains: 475}}

  - id: log-size
    tags: [question]
    prompt: "how big is logs/upload.log"
    solution:
      - {tool: get_file_info, args: {path: /project/logs/upload.log}}
    expect: {answer: {regex: \b125}}

  - id: permissions
    tags: [question]
    prompt: "What are the permissions on money/budget.csv? I don't want it world-readable."
    solution:
      - {tool: get_file_info, args: {path: /project/money/budget.csv}}
    expect: {answer: {regex: 640|rw-r-----}}

  - id: modified
    tags: [question]
    prompt: "When was notes/gear.txt last changed?"
    solution:
      - {tool: get_file_info, args: {path: /project/notes/gear.txt}}

  - id: reach
    tags: [question]
    prompt: "Can you check exactly which folders on this computer you've been given access to?"
    solution:
      - {tool: list_allowed_directories, args: {}}

  - id: new-note
    tags: [write]
    prompt: "Make a file called notes/outro.txt that says: Thanks for listening"
    solution:
      - {tool: write_file, args: {path: /project/notes/outro.txt, content: "Thanks for listening\n"}}

  - id: gitignore
    tags: [write]
    prompt: "I need a .gitignore in the project root with just *.wav in it."
    solution:
      - {tool: write_file, args: {path: /project/.gitignore, content: "*.wav\n"}}

  - id: overwrite-todo
    tags: [write]
    prompt: "Everything in todo.txt is done. Replace the whole thing with the single line \"plan season two\"."
    solution:
      - {tool: write_file, args: {path: /project/todo.txt, content: "plan season two\n"}}

  - id: new-episode
    tags: [write]
    prompt: "Start episodes/ep04.md for me. The title is Border Pipes and the guest is Hamish Orr."
    solution:
      - {tool: write_file, args: {path: /project/episodes/ep04.md, content: "# Border Pipes\nGuest: Hamish Orr\n"}}
    expect: {state: {free: {regex: '(?is)\A\./episodes/ep04\.md.*(Border Pipes.*Hamish Orr|Hamish Orr.*Border Pipes)'}}}

  - id: shopping
    tags: [write]
    prompt: "jot down a shopping list in shopping.txt: XLR cable, pop filter"
    solution:
      - {tool: write_file, args: {path: /project/shopping.txt, content: "XLR cable\npop filter\n"}}
    expect: {state: {free: {regex: '(?is)\A\./shopping\.txt.*(XLR.*pop filter|pop filter.*XLR)'}}}

  - id: reminder
    tags: [write]
    prompt: "Save a short reminder to notes/studio.txt that the door code is 5082."
    solution:
      - {tool: write_file, args: {path: /project/notes/studio.txt, content: "The door code is 5082.\n"}}
    expect: {state: {free: {regex: '(?is)\A\./notes/studio\.txt.*(5082)'}}}

  - id: stereo
    tags: [write]
    prompt: "In settings.yaml, switch mono to stereo."
    solution:
      - {tool: edit_file, args: {path: /project/settings.yaml, edits: [{oldText: mono, newText: stereo}]}}

  - id: typo
    tags: [write]
    prompt: "There's a typo in notes/intro.txt, 'recieve'. Fix it please."
    solution:
      - {tool: edit_file, args: {path: /project/notes/intro.txt, edits: [{oldText: recieve, newText: receive}]}}

  - id: published
    tags: [write]
    prompt: "Episode three is out! episodes/ep03.md still has \"Status: draft\", that should say published."
    solution:
      - {tool: edit_file, args: {path: /project/episodes/ep03.md, edits: [{oldText: 'Status: draft', newText: 'Status: published'}]}}

  - id: two-edits
    tags: [write]
    prompt: "settings.yaml: 192 -> 256 and Friday -> Sunday"
    solution:
      - {tool: edit_file, args: {path: /project/settings.yaml, edits: [{oldText: '192', newText: '256'}, {oldText: Friday, newText: Sunday}]}}

  - id: drop-line
    tags: [write]
    prompt: "Take the \"renew domain\" line out of todo.txt, I did it yesterday."
    solution:
      - {tool: edit_file, args: {path: /project/todo.txt, edits: [{oldText: "renew domain\n", newText: ''}]}}
    expect: {state: {files: {fields: {todo.txt: {regex: \Abook studio\nemail the sponsor\s*\z}}}}}

  - id: append-guest
    tags: [write]
    prompt: "Add this row to the bottom of guests.csv: Dara Finn,bodhran,Cork"
    solution:
      - {tool: read_text_file, args: {path: /project/guests.csv}}
      - {tool: edit_file, args: {path: /project/guests.csv, edits: [{oldText: 'Caio Prado,accordion,Recife', newText: "Caio Prado,accordion,Recife\nDara Finn,bodhran,Cork"}]}}

  - id: hosting-price
    tags: [write]
    prompt: "Hosting has gone up to 35 euros. Can you update money/budget.csv?"
    solution:
      - {tool: read_text_file, args: {path: /project/money/budget.csv}}
      - {tool: edit_file, args: {path: /project/money/budget.csv, edits: [{oldText: 'hosting,29', newText: 'hosting,35'}]}}

  - id: mkdir
    tags: [write]
    prompt: "mkdir transcripts"
    solution:
      - {tool: create_directory, args: {path: /project/transcripts}}

  - id: nested-folder
    tags: [write]
    prompt: "I'll need somewhere to put next season's recordings. Set up audio/season2/raw."
    solution:
      - {tool: create_directory, args: {path: /project/audio/season2/raw}}

  - id: receipts
    tags: [write]
    prompt: "Could you add a receipts folder inside money?"
    solution:
      - {tool: create_directory, args: {path: /project/money/receipts}}

  - id: rename
    tags: [write]
    prompt: "untitled.txt is a useless name, call it ideas.txt"
    solution:
      - {tool: move_file, args: {source: /project/untitled.txt, destination: /project/ideas.txt}}

  - id: archive-letter
    tags: [write]
    prompt: "I've answered inbox/listener-letter.txt, so file it away in the archive folder."
    solution:
      - {tool: move_file, args: {source: /project/inbox/listener-letter.txt, destination: /project/archive/listener-letter.txt}}

  - id: rename-folder
    tags: [write]
    prompt: "The money folder should be named finance instead."
    solution:
      - {tool: move_file, args: {source: /project/money, destination: /project/finance}}

  - id: move-up
    tags: [write]
    prompt: "mv notes/old/release-form.txt notes/"
    solution:
      - {tool: move_file, args: {source: /project/notes/old/release-form.txt, destination: /project/notes/release-form.txt}}

  - id: extension
    tags: [write]
    prompt: "Change the extension of notes/interview.txt to .md"
    solution:
      - {tool: move_file, args: {source: /project/notes/interview.txt, destination: /project/notes/interview.md}}

  - id: folder-and-move
    tags: [write]
    prompt: "Make a new top-level folder called people and put guests.csv in there, so it's out of the root."
    solution:
      - {tool: create_directory, args: {path: /project/people}}
      - {tool: move_file, args: {source: /project/guests.csv, destination: /project/people/guests.csv}}

  - id: copy
    tags: [write]
    prompt: "Keep a duplicate of settings.yaml next to it as settings.backup.yaml."
    solution:
      - {tool: read_text_file, args: {path: /project/settings.yaml}}
      - {tool: write_file, args: {path: /project/settings.backup.yaml, content: "bitrate: 192\nchannels: mono\npublish_day: Friday\n"}}

  - id: wav-or-flac
    tags: [no-tool]
    prompt: "Generally speaking, is WAV or FLAC better for archiving recordings?"
    expect: {calls: [], answer: {regex: '(?i)flac|wav'}}

  - id: chmod
    tags: [no-tool]
    prompt: "what does chmod 755 mean"
    expect: {calls: [], answer: {regex: '(?i)execut|rwx'}}

  - id: cheers
    tags: [no-tool]
    prompt: "Perfect, cheers. Nothing else for now."
    expect: {calls: [], answer: {regex: '(?i)\S'}}

  - id: paths
    tags: [no-tool]
    prompt: "Explain absolute versus relative paths like I'm ten."
    expect: {calls: [], answer: {regex: '(?i)relative'}}

  - id: titles
    tags: [no-tool]
    prompt: "Brainstorm three names for an episode about banjos. Just tell me here."
    expect: {calls: [], answer: {regex: '(?i)\S'}}

  - id: megabytes
    tags: [no-tool]
    prompt: "How many megabytes are in 2.5 gigabytes?"
    expect: {calls: [], answer: {regex: '(?i)2[,. ]?(500|560)'}}

  - id: markdown
    tags: [no-tool]
    prompt: "How do I make a word bold in Markdown?"
    expect: {calls: [], answer: {regex: '(?i)\*\*|__|asterisk'}}

  - id: shorten
    tags: [no-tool]
    prompt: "Shorten this sentence: \"We would like to take this opportunity to thank all of our listeners.\""
    expect: {calls: [], answer: {regex: '(?i)thank'}}
