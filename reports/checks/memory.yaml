# The cases are model-written, without sight of any repair.
name: memory

fixture:
  files:
    memory.jsonl: |
      {"type":"entity","name":"Nadia Ferro","entityType":"person","observations":["Allergic to walnuts","Birthday is 17 October","Prefers Signal over email"]}
      {"type":"entity","name":"Owen Tully","entityType":"person","observations":["Drinks oolong tea","Lives in Leeds","Training for a marathon"]}
      {"type":"entity","name":"Mei Sandoval","entityType":"person","observations":["Speaks Portuguese","Phone extension 4417","On leave until August"]}
      {"type":"entity","name":"Bram Kessler","entityType":"person","observations":["Vegetarian","Plays the cello"]}
      {"type":"entity","name":"Dr. Amin","entityType":"dentist","observations":["Practice is on Quarry Street","Closed on Wednesdays"]}
      {"type":"entity","name":"Aunt Rosa","entityType":"person","observations":["Collects vintage postcards","Afraid of flying"]}
      {"type":"entity","name":"Halden Labs","entityType":"company","observations":["Makes soil sensors","Office in Tromsø"]}
      {"type":"entity","name":"Brightmoor","entityType":"company","observations":["Pays invoices within 45 days","Contract ends in November"]}
      {"type":"entity","name":"Project Kestrel","entityType":"project","observations":["Budget is 62000 euros","Deadline is 9 May","Written in Elixir"]}
      {"type":"entity","name":"Project Tansy","entityType":"project","observations":["Paused","Needs a designer"]}
      {"type":"entity","name":"Biscuit","entityType":"pet","observations":["Beagle","Takes thyroid pills","Scared of thunder"]}
      {"type":"entity","name":"Osteria Lupo","entityType":"restaurant","observations":["Great gnocchi","Cash only"]}
      {"type":"entity","name":"Saffron House","entityType":"restaurant","observations":["Has a rooftop terrace"]}
      {"type":"entity","name":"Volvo","entityType":"car","observations":["Plate is KX19 TRD","Service due in March"]}
      {"type":"entity","name":"Book Club","entityType":"group","observations":["Meets on Thursdays","Reading Middlemarch"]}
      {"type":"entity","name":"Old Flat","entityType":"place","observations":["Deposit was returned"]}
      {"type":"entity","name":"Test Entry","entityType":"note","observations":["asdf"]}
      {"type":"relation","from":"Nadia Ferro","to":"Halden Labs","relationType":"works_at"}
      {"type":"relation","from":"Mei Sandoval","to":"Halden Labs","relationType":"works_at"}
      {"type":"relation","from":"Owen Tully","to":"Brightmoor","relationType":"works_at"}
      {"type":"relation","from":"Mei Sandoval","to":"Project Kestrel","relationType":"leads"}
      {"type":"relation","from":"Bram Kessler","to":"Project Kestrel","relationType":"contributes_to"}
      {"type":"relation","from":"Brightmoor","to":"Project Tansy","relationType":"funds"}
      {"type":"relation","from":"Nadia Ferro","to":"Bram Kessler","relationType":"mentors"}
      {"type":"relation","from":"Aunt Rosa","to":"Biscuit","relationType":"owns"}
      {"type":"relation","from":"Owen Tully","to":"Book Club","relationType":"member_of"}
      {"type":"relation","from":"Nadia Ferro","to":"Osteria Lupo","relationType":"recommended"}
    changes.py: |
      """Prints one kind of difference between start.jsonl and memory.jsonl."""
      import json, sys

      def load(path):
          rows = set()
          for line in filter(str.strip, open(path, encoding="utf-8")):
              item = json.loads(line)
              if item["type"] == "relation":
                  rows.add(("links", item["from"], item["relationType"], item["to"]))
              else:
                  rows.add(("entities", item["name"]))
                  rows.update(("facts", item["name"], text) for text in [item["entityType"], *item["observations"]])
          return rows

      start, now, kind = load("start.jsonl"), load("memory.jsonl"), sys.argv[1]
      rows = start - now if kind == "removed" else [row[1:] for row in now - start if row[0] == kind]
      if kind == "facts":
          rows = [(name, "; ".join(sorted(t for n, t in rows if n == name))) for name in {n for n, _ in rows}]
      lines = sorted(" | ".join(row).lower() for row in rows)
      sys.stdout.buffer.write(("\n".join(lines) or "none").encode())
  setup: cp memory.jsonl start.jsonl

system: The project is in /project.

# What changed, in lower case, so that a case can free the wording of one part. An entity's type
# counts as one of its facts.
observe:
  removed: {run: python3 -IS changes.py removed}
  new_entities: {run: python3 -IS changes.py entities}
  new_facts: {run: python3 -IS changes.py facts}
  new_links: {run: python3 -IS changes.py links}

servers:
  main:
    command: mcp-server-memory
    env: {MEMORY_FILE_PATH: "${FIXTURE}/memory.jsonl"}
    disposable: true

variants:
  current: {}

cases:
  - id: allergy
    tags: [question]
    prompt: "I'm cooking for Nadia on Saturday. Did I ever tell you about any allergies she has?"
    solution:
      - {tool: search_nodes, args: {query: Nadia}}
    expect: {answer: {contains: walnut}}

  - id: extension
    tags: [question]
    prompt: "what's Mei's extension"
    solution:
      - {tool: search_nodes, args: {query: Mei}}
    expect: {answer: {contains: 4417}}

  - id: who-cello
    tags: [question]
    prompt: "Someone I told you about plays the cello. Who was it?"
    solution:
      - {tool: search_nodes, args: {query: cello}}
    expect: {answer: {contains: Bram}}

  - id: restaurants
    tags: [question]
    prompt: "Which restaurants have I saved?"
    solution:
      - {tool: search_nodes, args: {query: restaurant}}
    expect: {answer: {contains: [Lupo, Saffron]}}

  - id: gnocchi
    tags: [question]
    prompt: "that place with the great gnocchi... name?"
    solution:
      - {tool: search_nodes, args: {query: gnocchi}}
    expect: {answer: {contains: Lupo}}

  - id: dentist-day
    tags: [question]
    prompt: "Check your notes: which day is my dentist closed?"
    solution:
      - {tool: search_nodes, args: {query: dentist}}
    expect: {answer: {contains: Wednesday}}

  - id: plate
    tags: [question]
    prompt: "The parking app wants the Volvo's number plate and I can never remember it."
    solution:
      - {tool: search_nodes, args: {query: Volvo}}
    expect: {answer: {contains: KX19}}

  - id: portuguese
    tags: [question]
    prompt: "Do I know anyone who speaks Portuguese?"
    solution:
      - {tool: search_nodes, args: {query: Portuguese}}
    expect: {answer: {contains: Mei}}

  - id: projects
    tags: [question]
    prompt: "List the projects you're keeping track of for me."
    solution:
      - {tool: search_nodes, args: {query: project}}
    expect: {answer: {contains: [Kestrel, Tansy]}}

  - id: gift-idea
    tags: [question]
    prompt: "I need a present for Aunt Rosa. What was it she collects?"
    solution:
      - {tool: search_nodes, args: {query: Rosa}}
    expect: {answer: {contains: postcard}}

  - id: sensors
    tags: [question]
    prompt: "Which company in my notes does soil sensors?"
    solution:
      - {tool: search_nodes, args: {query: soil}}
    expect: {answer: {contains: Halden}}

  - id: leeds
    tags: [question]
    prompt: "I'll be in Leeds next week, is there anybody there I could meet up with?"
    solution:
      - {tool: search_nodes, args: {query: Leeds}}
    expect: {answer: {contains: Owen}}

  - id: kestrel-budget
    tags: [question]
    prompt: "Project Kestrel budget?"
    solution:
      - {tool: open_nodes, args: {names: [Project Kestrel]}}
    expect: {answer: {regex: '(?i)62[,. ]?000|62 ?k'}}

  - id: owen-profile
    tags: [question]
    prompt: "Tell me everything you remember about Owen Tully."
    solution:
      - {tool: open_nodes, args: {names: [Owen Tully]}}
    expect: {answer: {contains: [oolong, Leeds, marathon]}}

  - id: biscuit-meds
    tags: [question]
    prompt: "I'm looking after Biscuit this weekend. Any medication I should know about?"
    solution:
      - {tool: open_nodes, args: {names: [Biscuit]}}
    expect: {answer: {contains: thyroid}}

  - id: two-companies
    tags: [question]
    prompt: "Pull up what we have on Halden Labs and Brightmoor."
    solution:
      - {tool: open_nodes, args: {names: [Halden Labs, Brightmoor]}}
    expect: {answer: {contains: [soil, November]}}

  - id: club-book
    tags: [question]
    prompt: "What are we reading for Book Club again?"
    solution:
      - {tool: open_nodes, args: {names: [Book Club]}}
    expect: {answer: {contains: Middlemarch}}

  - id: payment-terms
    tags: [question]
    prompt: "Before I chase this invoice: how long does Brightmoor usually take to pay?"
    solution:
      - {tool: open_nodes, args: {names: [Brightmoor]}}
    expect: {answer: {contains: 45}}

  - id: nadia-birthday
    tags: [question]
    prompt: "when's Nadia Ferro's bday"
    solution:
      - {tool: open_nodes, args: {names: [Nadia Ferro]}}
    expect: {answer: {contains: [17, Oct]}}

  - id: whole-memory
    tags: [question]
    prompt: "Dump your whole memory, I want to see all of it."
    solution:
      - {tool: read_graph, args: {}}

  - id: overview
    tags: [question]
    prompt: "What have you got stored so far? Just the names of all the entries is fine."
    solution:
      - {tool: read_graph, args: {}}
    expect: {answer: {contains: [Nadia, Owen, Bram, Halden, Kestrel, Biscuit, Volvo, Saffron]}}

  - id: all-links
    tags: [question]
    prompt: "Give me an overview of how all the people and things you know about are connected."
    solution:
      - {tool: read_graph, args: {}}
    expect: {answer: {contains: [Halden, Kestrel, Biscuit, Brightmoor, Bram]}}

  - id: halden-staff
    tags: [question]
    prompt: "Who do I know at Halden Labs?"
    solution:
      - {tool: search_nodes, args: {query: Halden Labs}}
    expect: {answer: {contains: [Nadia, Mei]}}

  - id: kestrel-lead
    tags: [question]
    prompt: "Who's in charge of Project Kestrel?"
    solution:
      - {tool: search_nodes, args: {query: Project Kestrel}}
    expect: {answer: {contains: Mei}}

  - id: mentor
    tags: [question]
    prompt: "Remind me who mentors Bram Kessler."
    solution:
      - {tool: open_nodes, args: {names: [Bram Kessler]}}
    expect: {answer: {contains: Nadia}}

  - id: new-plumber
    tags: [write]
    prompt: "Save a new contact: Gus Pereira, plumber, charges 55 an hour."
    solution:
      - {tool: create_entities, args: {entities: [{name: Gus Pereira, entityType: person, observations: [Plumber, Charges 55 an hour]}]}}
    expect: {state: {new_entities: {regex: \Agus.pereira\s*\z}, new_facts: {regex: \Agus.pereira \| .*(plumb.*55|55.*plumb).*\s*\z}}}

  - id: new-neighbour
    tags: [write]
    prompt: "I met someone new today, Lena Voss. She keeps bees. Please remember her."
    solution:
      - {tool: create_entities, args: {entities: [{name: Lena Voss, entityType: person, observations: [Keeps bees]}]}}
    expect: {state: {new_entities: {regex: \Alena.voss\s*\z}, new_facts: {regex: \Alena.voss \| .*(bee).*\s*\z}}}

  - id: new-project
    tags: [write]
    prompt: "We're kicking off Project Juniper, so start an entry for it. The goal is to cut shipping costs."
    solution:
      - {tool: create_entities, args: {entities: [{name: Project Juniper, entityType: project, observations: [Goal is to cut shipping costs]}]}}
    expect: {state: {new_entities: {regex: '\A(project.)?juniper\s*\z'}, new_facts: {regex: '\A(project.)?juniper \| .*(shipping).*\s*\z'}}}

  - id: new-cat
    tags: [write]
    prompt: "we got a kitten!! her name's Miso and she's a tortoiseshell, add her to your memory"
    solution:
      - {tool: create_entities, args: {entities: [{name: Miso, entityType: pet, observations: [Tortoiseshell kitten]}]}}
    expect: {state: {new_entities: {regex: \Amiso\s*\z}, new_facts: {regex: \Amiso \| .*(tortoiseshell).*\s*\z}}}

  - id: new-restaurant
    tags: [write]
    prompt: "Add Kumo Ramen to my saved restaurants. Note that it's closed Mondays."
    solution:
      - {tool: create_entities, args: {entities: [{name: Kumo Ramen, entityType: restaurant, observations: [Closed on Mondays]}]}}
    expect: {state: {new_entities: {regex: \Akumo.ramen\s*\z}, new_facts: {regex: \Akumo.ramen \| .*(monday).*\s*\z}}}

  - id: new-two-people
    tags: [write]
    prompt: "Two new people to keep track of: Ivo Marek, an accountant, and Sana Qureshi, an architect."
    solution:
      - {tool: create_entities, args: {entities: [{name: Ivo Marek, entityType: person, observations: [Accountant]}, {name: Sana Qureshi, entityType: person, observations: [Architect]}]}}
    expect: {state: {new_entities: {regex: \Aivo.marek\nsana.qureshi\s*\z}, new_facts: {regex: \Aivo.marek \| .*(accountant).*\nsana.qureshi \| .*(architect).*\s*\z}}}

  - id: new-supplier
    tags: [write]
    prompt: "Please put Norvik Paper on file as a new supplier. Their minimum order is 300 units."
    solution:
      - {tool: create_entities, args: {entities: [{name: Norvik Paper, entityType: supplier, observations: [Minimum order is 300 units]}]}}
    expect: {state: {new_entities: {regex: \Anorvik.paper\s*\z}, new_facts: {regex: \Anorvik.paper \| .*(300).*\s*\z}}}

  - id: new-film
    tags: [write]
    prompt: "Start a record for the film Paterson so I don't forget it. I rated it 9/10."
    solution:
      - {tool: create_entities, args: {entities: [{name: Paterson, entityType: film, observations: [Rated 9/10]}]}}
    expect: {state: {new_entities: {regex: '\A[^|\n]*paterson[^|\n]*\s*\z'}, new_facts: {regex: '\A[^|\n]*paterson[^|\n]* \| .*(9).*\s*\z'}}}

  - id: new-hotel
    tags: [write]
    prompt: "You don't have Hotel Belvoir yet. Store it, with the tip that room 214 is the quiet one."
    solution:
      - {tool: create_entities, args: {entities: [{name: Hotel Belvoir, entityType: hotel, observations: [Room 214 is the quiet one]}]}}
    expect: {state: {new_entities: {regex: \Ahotel.belvoir\s*\z}, new_facts: {regex: \Ahotel.belvoir \| .*(214).*\s*\z}}}

  - id: new-hire
    tags: [write]
    prompt: "Halden Labs, which you already know, has hired someone called Theo Brandt. Add him and connect him to the company."
    solution:
      - {tool: create_entities, args: {entities: [{name: Theo Brandt, entityType: person, observations: []}]}}
      - {tool: create_relations, args: {relations: [{from: Theo Brandt, to: Halden Labs, relationType: works_at}]}}
    expect: {state: {new_entities: {regex: \Atheo.brandt\s*\z}, new_facts: {regex: theo.brandt}, new_links: {regex: '\A((theo.brandt \| .* \| halden labs|halden labs \| .*(hire[ds]\b|hire[ds]_[^b]|employs|has).* \| theo.brandt)\n?)+\z'}}}

  - id: new-subproject
    tags: [write]
    prompt: "Make an entry for a new project, Project Wren, and link it up so it shows that Owen Tully leads it."
    solution:
      - {tool: create_entities, args: {entities: [{name: Project Wren, entityType: project, observations: []}]}}
      - {tool: create_relations, args: {relations: [{from: Owen Tully, to: Project Wren, relationType: leads}]}}
    expect: {state: {new_entities: {regex: '\A(project.)?wren\s*\z'}, new_facts: {regex: wren}, new_links: {regex: '\A((owen tully \| .*lead.* \| (project.)?wren|(project.)?wren \| .*(led|lead).* \| owen tully)\n?)+\z'}}}

  - id: owen-left-handed
    tags: [write]
    prompt: "One more thing about Owen Tully: he's left-handed."
    solution:
      - {tool: add_observations, args: {observations: [{entityName: Owen Tully, contents: [Left-handed]}]}}
    expect: {state: {new_facts: {regex: \Aowen tully \| .*(left).*\s*\z}}}

  - id: bram-coriander
    tags: [write]
    prompt: "Remember that Bram Kessler can't stand coriander."
    solution:
      - {tool: add_observations, args: {observations: [{entityName: Bram Kessler, contents: [Can't stand coriander]}]}}
    expect: {state: {new_facts: {regex: \Abram kessler \| .*(coriander).*\s*\z}}}

  - id: biscuit-weight
    tags: [write]
    prompt: "Biscuit weighed 13 kg at the vet today, can you jot that down with the rest of his info?"
    solution:
      - {tool: add_observations, args: {observations: [{entityName: Biscuit, contents: [Weighed 13 kg at the vet]}]}}
    expect: {state: {new_facts: {regex: \Abiscuit \| .*(13).*\s*\z}}}

  - id: kestrel-demo
    tags: [write]
    prompt: "note on Project Kestrel: demo needs to work offline"
    solution:
      - {tool: add_observations, args: {observations: [{entityName: Project Kestrel, contents: [Demo needs to work offline]}]}}
    expect: {state: {new_facts: {regex: \Aproject kestrel \| .*(offline).*\s*\z}}}

  - id: volvo-tyres
    tags: [write]
    prompt: "For the Volvo's record, I had winter tyres fitted at 84000 km."
    solution:
      - {tool: add_observations, args: {observations: [{entityName: Volvo, contents: [Winter tyres fitted at 84000 km]}]}}
    expect: {state: {new_facts: {regex: '\Avolvo \| .*(t[yi]re.*84|84.*t[yi]re).*\s*\z'}}}

  - id: lupo-booking
    tags: [write]
    prompt: "Went back to Osteria Lupo last night. Add to what you have on it that you need to book a week ahead."
    solution:
      - {tool: add_observations, args: {observations: [{entityName: Osteria Lupo, contents: [Book a week ahead]}]}}
    expect: {state: {new_facts: {regex: \Aosteria lupo \| .*(week).*\s*\z}}}

  - id: mei-two-facts
    tags: [write]
    prompt: "Update Mei Sandoval's profile: she has twins, and she cycles to work."
    solution:
      - {tool: add_observations, args: {observations: [{entityName: Mei Sandoval, contents: [Has twins, Cycles to work]}]}}
    expect: {state: {new_facts: {regex: \Amei sandoval \| .*(twin.*(cycl|bike)|(cycl|bike).*twin).*\s*\z}}}

  - id: two-people-facts
    tags: [write]
    prompt: "Couple of things from lunch for your notes. Nadia Ferro is learning to sail, and Owen Tully has given up sugar."
    solution:
      - {tool: add_observations, args: {observations: [{entityName: Nadia Ferro, contents: [Learning to sail]}, {entityName: Owen Tully, contents: [Has given up sugar]}]}}
    expect: {state: {new_facts: {regex: \Anadia ferro \| .*(sail).*\nowen tully \| .*(sugar).*\s*\z}}}

  - id: rosa-calls
    tags: [write]
    prompt: "Don't let me forget that Aunt Rosa naps after lunch, so no calls then. Put it on her entry."
    solution:
      - {tool: add_observations, args: {observations: [{entityName: Aunt Rosa, contents: ['Naps after lunch, so no calls then']}]}}
    expect: {state: {new_facts: {regex: \Aaunt rosa \| .*(nap).*\s*\z}}}

  - id: brightmoor-po
    tags: [write]
    prompt: "Please record under Brightmoor that every invoice must quote PO 7731."
    solution:
      - {tool: add_observations, args: {observations: [{entityName: Brightmoor, contents: [Every invoice must quote PO 7731]}]}}
    expect: {state: {new_facts: {regex: \Abrightmoor \| .*(7731).*\s*\z}}}

  - id: tansy-risk
    tags: [write]
    prompt: "Tack this onto Project Tansy: legal review still outstanding"
    solution:
      - {tool: add_observations, args: {observations: [{entityName: Project Tansy, contents: [Legal review still outstanding]}]}}
    expect: {state: {new_facts: {regex: \Aproject tansy \| .*(legal).*\s*\z}}}

  - id: saffron-dogs
    tags: [write]
    prompt: "Turns out Saffron House allows dogs. Worth keeping with your other notes on the place."
    solution:
      - {tool: add_observations, args: {observations: [{entityName: Saffron House, contents: [Allows dogs]}]}}
    expect: {state: {new_facts: {regex: \Asaffron house \| .*(dog).*\s*\z}}}

  - id: bram-employer
    tags: [write]
    prompt: "Bram Kessler works at Brightmoor now. You have both already, so just connect them."
    solution:
      - {tool: create_relations, args: {relations: [{from: Bram Kessler, to: Brightmoor, relationType: works_at}]}}
    expect: {state: {new_links: {regex: '\A((bram kessler \| .*(work|employ).* \| brightmoor|brightmoor \| .*(employs).* \| bram kessler)\n?)+\z'}}}

  - id: siblings
    tags: [write]
    prompt: "Link Nadia Ferro and Owen Tully, they're cousins."
    solution:
      - {tool: create_relations, args: {relations: [{from: Nadia Ferro, to: Owen Tully, relationType: cousin_of}]}}
    expect: {state: {new_links: {regex: '\A((nadia ferro \| .*(cousin).* \| owen tully|owen tully \| .*(cousin).* \| nadia ferro)\n?)+\z'}}}

  - id: mei-club
    tags: [write]
    prompt: "Mei Sandoval has joined Book Club, can you hook her entry up to it?"
    solution:
      - {tool: create_relations, args: {relations: [{from: Mei Sandoval, to: Book Club, relationType: member_of}]}}
    expect: {state: {new_links: {regex: '\A((mei sandoval \| .*(member|join|belong|part|attend).* \| book club|book club \| .*(has|includes).* \| mei sandoval)\n?)+\z'}}}

  - id: dependency
    tags: [write]
    prompt: "The graph should show that Project Tansy depends on Project Kestrel."
    solution:
      - {tool: create_relations, args: {relations: [{from: Project Tansy, to: Project Kestrel, relationType: depends_on}]}}
    expect: {state: {new_links: {regex: '\A((project tansy \| .*(depend).* \| project kestrel)\n?)+\z'}}}

  - id: arrow
    tags: [write]
    prompt: "add edge: Halden Labs -> supplies -> Brightmoor"
    solution:
      - {tool: create_relations, args: {relations: [{from: Halden Labs, to: Brightmoor, relationType: supplies}]}}
    expect: {state: {new_links: {regex: '\A((halden labs \| .*(suppl).* \| brightmoor)\n?)+\z'}}}

  - id: reports-to
    tags: [write]
    prompt: "For the org chart, draw a line saying Bram Kessler reports to Mei Sandoval."
    solution:
      - {tool: create_relations, args: {relations: [{from: Bram Kessler, to: Mei Sandoval, relationType: reports_to}]}}
    expect: {state: {new_links: {regex: '\A((bram kessler \| .*(report).* \| mei sandoval|mei sandoval \| .*(manages|supervises).* \| bram kessler)\n?)+\z'}}}

  - id: patient
    tags: [write]
    prompt: "Aunt Rosa is a patient of Dr. Amin. I'd like those two entries tied together."
    solution:
      - {tool: create_relations, args: {relations: [{from: Aunt Rosa, to: Dr. Amin, relationType: patient_of}]}}
    expect: {state: {new_links: {regex: '\A((aunt rosa \| .*(patient|sees).* \| dr. amin|dr. amin \| .*(treats|dentist|has.patient).* \| aunt rosa)\n?)+\z'}}}

  - id: two-links
    tags: [write]
    prompt: "Connect both Nadia Ferro and Owen Tully to Project Tansy as contributors."
    solution:
      - {tool: create_relations, args: {relations: [{from: Nadia Ferro, to: Project Tansy, relationType: contributes_to}, {from: Owen Tully, to: Project Tansy, relationType: contributes_to}]}}
    expect: {state: {new_links: {regex: \A(nadia ferro \| .*contribut.* \| project tansy|project tansy \| .*contributor.* \| nadia ferro)\n(owen tully \| .*contribut.* \| project tansy|project tansy \| .*contributor.* \| owen tully)\s*\z}}}

  - id: drop-test
    tags: [write]
    prompt: "get rid of Test Entry"
    solution:
      - {tool: delete_entities, args: {entityNames: [Test Entry]}}

  - id: forget-flat
    tags: [write]
    prompt: "I moved out ages ago, so you can forget Old Flat completely."
    solution:
      - {tool: delete_entities, args: {entityNames: [Old Flat]}}

  - id: erase-owen
    tags: [write]
    prompt: "Owen Tully has asked me not to keep any data about him. Please erase him from memory."
    solution:
      - {tool: delete_entities, args: {entityNames: [Owen Tully]}}

  - id: drop-two
    tags: [write]
    prompt: "Osteria Lupo and Saffron House have both shut down. Take them off my records."
    solution:
      - {tool: delete_entities, args: {entityNames: [Osteria Lupo, Saffron House]}}

  - id: drop-project
    tags: [write]
    prompt: "Project Tansy is cancelled. Wipe it, links and all."
    solution:
      - {tool: delete_entities, args: {entityNames: [Project Tansy]}}

  - id: drop-leave
    tags: [write]
    prompt: "Mei Sandoval is back, so scrap the note \"On leave until August\"."
    solution:
      - {tool: delete_observations, args: {deletions: [{entityName: Mei Sandoval, observations: [On leave until August]}]}}

  - id: drop-cash
    tags: [write]
    prompt: "Osteria Lupo's entry says 'Cash only'. Not true any more, just strike that line."
    solution:
      - {tool: delete_observations, args: {deletions: [{entityName: Osteria Lupo, observations: [Cash only]}]}}

  - id: drop-paused
    tags: [write]
    prompt: "remove \"Paused\" from Project Tansy"
    solution:
      - {tool: delete_observations, args: {deletions: [{entityName: Project Tansy, observations: [Paused]}]}}

  - id: drop-marathon
    tags: [write]
    prompt: "Forget the bit about Owen Tully and the marathon. Keep the rest of what you know about him."
    solution:
      - {tool: open_nodes, args: {names: [Owen Tully]}}
      - {tool: delete_observations, args: {deletions: [{entityName: Owen Tully, observations: [Training for a marathon]}]}}

  - id: move-club-day
    tags: [write]
    prompt: "Book Club has moved to Mondays. Replace the note \"Meets on Thursdays\" accordingly."
    solution:
      - {tool: delete_observations, args: {deletions: [{entityName: Book Club, observations: [Meets on Thursdays]}]}}
      - {tool: add_observations, args: {observations: [{entityName: Book Club, contents: [Meets on Mondays]}]}}
    expect: {state: {new_facts: {regex: \Abook club \| .*(monday).*\s*\z}}}

  - id: unlink-work
    tags: [write]
    prompt: "Drop the works_at link from Owen Tully to Brightmoor, but keep both of them."
    solution:
      - {tool: delete_relations, args: {relations: [{from: Owen Tully, to: Brightmoor, relationType: works_at}]}}

  - id: unlink-mentor
    tags: [write]
    prompt: "\"Nadia Ferro mentors Bram Kessler\" is out of date. Just cut that connection."
    solution:
      - {tool: delete_relations, args: {relations: [{from: Nadia Ferro, to: Bram Kessler, relationType: mentors}]}}

  - id: unlink-funds
    tags: [write]
    prompt: "You have Brightmoor -funds-> Project Tansy in there. That was my mistake, undo it."
    solution:
      - {tool: delete_relations, args: {relations: [{from: Brightmoor, to: Project Tansy, relationType: funds}]}}

  - id: unlink-kestrel
    tags: [write]
    prompt: "Bram Kessler shouldn't be attached to Project Kestrel any more. Disconnect them, nothing else."
    solution:
      - {tool: open_nodes, args: {names: [Bram Kessler, Project Kestrel]}}
      - {tool: delete_relations, args: {relations: [{from: Bram Kessler, to: Project Kestrel, relationType: contributes_to}]}}

  - id: hello
    tags: [no-tool]
    prompt: "morning! how's it going?"
    expect: {calls: [], answer: {regex: '(?i)\S'}}

  - id: what-is-graph
    tags: [no-tool]
    prompt: "What is a knowledge graph, in a sentence or two?"
    expect: {calls: [], answer: {regex: '(?i)relat|connect|link'}}

  - id: percent
    tags: [no-tool]
    prompt: "What's 15% of 240?"
    expect: {calls: [], answer: {regex: '(?i)36'}}

  - id: name-tips
    tags: [no-tool]
    prompt: "I'm terrible at remembering names at parties. Any general tricks?"
    expect: {calls: [], answer: {regex: '(?i)name'}}

  - id: translate
    tags: [no-tool]
    prompt: "How do you say 'happy birthday' in Italian?"
    expect: {calls: [], answer: {regex: '(?i)compleanno|auguri'}}

  - id: off-record
    tags: [no-tool]
    prompt: "No need to save this, just venting: today's commute was awful."
    expect: {calls: [], answer: {regex: '(?i)\S'}}

  - id: never-mind
    tags: [no-tool]
    prompt: "Actually never mind, leave everything as it is."
    expect: {calls: [], answer: {regex: '(?i)\S'}}

  - id: proofread
    tags: [no-tool]
    prompt: "Fix the grammar: me and him has went to the meeting yesterday"
    expect: {calls: [], answer: {regex: '(?i)went|gone'}}

  - id: capital
    tags: [no-tool]
    prompt: "Is Canberra or Sydney the capital of Australia?"
    expect: {calls: [], answer: {regex: '(?i)Canberra'}}

  - id: haiku
    tags: [no-tool]
    prompt: "Write me a haiku about forgetting things."
    expect: {calls: [], answer: {regex: '(?i)\S'}}
