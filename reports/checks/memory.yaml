# The cases are model-written, without sight of any repair.
name: memory

fixture:
  files:
    memory.jsonl: |
      {"type":"entity","name":"Priya Raman","entityType":"person","observations":["Cannot eat artichokes","Birthday is 23 February","Learning the accordion"]}
      {"type":"entity","name":"Callum Dray","entityType":"person","observations":["Lives in Aberdeen","Supports Partick Thistle","Borrowed my tile cutter"]}
      {"type":"entity","name":"Yusuf Demir","entityType":"person","observations":["Speaks Japanese","Works night shifts","Looking for a flatmate"]}
      {"type":"entity","name":"Ingrid Solberg","entityType":"person","observations":["Takes oat milk in coffee","Daughter is called Freya"]}
      {"type":"entity","name":"Grandpa Walt","entityType":"person","observations":["Grows dahlias","Shoe size is 14"]}
      {"type":"entity","name":"Marta Kowal","entityType":"physiotherapist","observations":["Sessions cost 48 pounds","Clinic is on Heron Lane"]}
      {"type":"entity","name":"Tidewell","entityType":"company","observations":["Makes ferry ticketing software","Guest wifi is called Puffin"]}
      {"type":"entity","name":"Copperleaf Studio","entityType":"company","observations":["Day rate is 640 pounds","Based in Ghent"]}
      {"type":"entity","name":"Website Relaunch","entityType":"project","observations":["Goes live on 12 September","Built with Django","Waiting on photos"]}
      {"type":"entity","name":"Kitchen Remodel","entityType":"project","observations":["Quote was 14500 pounds","Paint colour is Sage Mist"]}
      {"type":"entity","name":"Pickle","entityType":"pet","observations":["Lop-eared rabbit","Vaccination due in June","Loves dill"]}
      {"type":"entity","name":"Blue Finch","entityType":"cafe","observations":["Best cardamom buns","No laptops at weekends"]}
      {"type":"entity","name":"Dockside Roasters","entityType":"cafe","observations":["Shuts at 3pm"]}
      {"type":"entity","name":"Boiler","entityType":"appliance","observations":["Made by Vaillant","Warranty runs out in 2029"]}
      {"type":"entity","name":"Riverside Choir","entityType":"group","observations":["Rehearses on Tuesdays","Next concert is Vivaldi"]}
      {"type":"entity","name":"Lisbon Trip","entityType":"trip","observations":["Booking reference is QZ7L4M","Staying at Casa Amarela"]}
      {"type":"relation","from":"Priya Raman","to":"Tidewell","relationType":"employed_by"}
      {"type":"relation","from":"Yusuf Demir","to":"Tidewell","relationType":"employed_by"}
      {"type":"relation","from":"Ingrid Solberg","to":"Copperleaf Studio","relationType":"founded"}
      {"type":"relation","from":"Priya Raman","to":"Website Relaunch","relationType":"manages"}
      {"type":"relation","from":"Copperleaf Studio","to":"Website Relaunch","relationType":"designs"}
      {"type":"relation","from":"Callum Dray","to":"Ingrid Solberg","relationType":"married_to"}
      {"type":"relation","from":"Grandpa Walt","to":"Pickle","relationType":"looks_after"}
      {"type":"relation","from":"Yusuf Demir","to":"Riverside Choir","relationType":"sings_in"}
      {"type":"relation","from":"Callum Dray","to":"Lisbon Trip","relationType":"going_on"}
      {"type":"relation","from":"Marta Kowal","to":"Grandpa Walt","relationType":"treats"}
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
  - id: pizza-night
    tags: [question]
    prompt: "Thinking of ordering pizza when Priya comes round. Is there anything she can't have?"
    solution:
      - {tool: search_nodes, args: {query: Priya}}
    expect: {answer: {contains: artichoke}}

  - id: tile-cutter
    tags: [question]
    prompt: "ugh who has my tile cutter"
    solution:
      - {tool: search_nodes, args: {query: tile cutter}}
    expect: {answer: {contains: Callum}}

  - id: menu-translation
    tags: [question]
    prompt: "A supplier has sent me a contract in Japanese and I can't read a word of it. Is there someone among my contacts who could help?"
    solution:
      - {tool: search_nodes, args: {query: Japanese}}
    expect: {answer: {contains: Yusuf}}

  - id: coffee-run
    tags: [question]
    prompt: "doing a coffee run, how does Ingrid take hers?"
    solution:
      - {tool: search_nodes, args: {query: Ingrid}}
    expect: {answer: {regex: '(?i)\boat'}}

  - id: card-for-daughter
    tags: [question]
    prompt: "I'm signing a card and I've completely blanked on what Ingrid Solberg's little girl is called. Help"
    solution:
      - {tool: open_nodes, args: {names: [Ingrid Solberg]}}
    expect: {answer: {contains: Freya}}

  - id: slippers
    tags: [question]
    prompt: "What size slippers should I get Grandpa Walt?"
    solution:
      - {tool: open_nodes, args: {names: [Grandpa Walt]}}
    expect: {answer: {regex: '(?i)\b(14s?|fourteen)\b'}}

  - id: physio-price
    tags: [question]
    prompt: "How much do I pay my physio per session?"
    solution:
      - {tool: search_nodes, args: {query: physio}}
    expect: {answer: {regex: '(?i)\b48\b|forty.eight'}}

  - id: clinic-street
    tags: [question]
    prompt: "In a taxi, quick, what street is Marta's clinic on"
    solution:
      - {tool: search_nodes, args: {query: Marta}}
    expect: {answer: {contains: Heron}}

  - id: guest-wifi
    tags: [question]
    prompt: "I'm sitting in reception at Tidewell. I'm sure I told you the name of their guest wifi last time."
    solution:
      - {tool: open_nodes, args: {names: [Tidewell]}}
    expect: {answer: {contains: Puffin}}

  - id: day-rate
    tags: [question]
    prompt: "Copperleaf day rate"
    solution:
      - {tool: search_nodes, args: {query: Copperleaf}}
    expect: {answer: {regex: \b640\b}}

  - id: go-live
    tags: [question]
    prompt: "My boss is asking when the website relaunch goes live. What date did I give you?"
    solution:
      - {tool: search_nodes, args: {query: Website Relaunch}}
    expect: {answer: {regex: '(?i)\b(12(th)?|twelfth)\W+(of\W+)?sep|sep\w*\W+(the\W+)?(12|twelfth)|\b12[/.-]0?9\b|\b0?9[/.-]12\b'}}

  - id: paint-shade
    tags: [question]
    prompt: "At the DIY shop. Which paint did we settle on for the kitchen?"
    solution:
      - {tool: search_nodes, args: {query: kitchen}}
    expect: {answer: {contains: [Sage, Mist]}}

  - id: rabbit-jab
    tags: [question]
    prompt: "Does Pickle have any jabs coming up?"
    solution:
      - {tool: open_nodes, args: {names: [Pickle]}}
    expect: {answer: {regex: '(?i)\bjune?\b'}}

  - id: cardamom
    tags: [question]
    prompt: "Where was it that I said had those amazing cardamom buns?"
    solution:
      - {tool: search_nodes, args: {query: cardamom}}
    expect: {answer: {contains: Finch}}

  - id: saved-cafes
    tags: [question]
    prompt: "gimme all the cafes I've told you about"
    solution:
      - {tool: search_nodes, args: {query: cafe}}
    expect: {answer: {contains: [Finch, Dockside]}}

  - id: closing-time
    tags: [question]
    prompt: "Do you have a closing time noted for Dockside Roasters? I was hoping to drop in after work."
    solution:
      - {tool: open_nodes, args: {names: [Dockside Roasters]}}
    expect: {answer: {regex: '(?i)\b3([:.]00)?\W*(p\.?m|o.clock|in the afternoon)|\b15[:.]00|\bthree\b'}}

  - id: boiler-cover
    tags: [question]
    prompt: "The heating has packed up again, of course on the coldest day of the year. Before I ring anyone, when does the warranty on my boiler end?"
    solution:
      - {tool: search_nodes, args: {query: boiler}}
    expect: {answer: {regex: \b2029\b}}

  - id: choir-night
    tags: [question]
    prompt: "which night is my choir rehearsal"
    solution:
      - {tool: search_nodes, args: {query: choir}}
    expect: {answer: {regex: '(?i)\btue'}}

  - id: check-in
    tags: [question]
    prompt: "Trying to check in online and it wants the booking ref for Lisbon. Have you got it?"
    solution:
      - {tool: search_nodes, args: {query: Lisbon}}
    expect: {answer: {contains: QZ7L4M}}

  - id: football-team
    tags: [question]
    prompt: "Who does Callum support again? Don't want to buy the wrong scarf."
    solution:
      - {tool: search_nodes, args: {query: Callum}}
    expect: {answer: {regex: '(?i)partick|thistle'}}

  - id: february-birthday
    tags: [question]
    prompt: "Does anybody I know have a birthday in February?"
    solution:
      - {tool: search_nodes, args: {query: February}}
    expect: {answer: {contains: Priya}}

  - id: catch-up-brief
    tags: [question]
    prompt: "I'm seeing Yusuf Demir tomorrow for the first time in months. Refresh my memory, all you've got on him please."
    solution:
      - {tool: open_nodes, args: {names: [Yusuf Demir]}}
    expect: {answer: {regex: '(?is)japanese.*night|night.*japanese'}}

  - id: where-both
    tags: [question]
    prompt: "Two quick ones: what city is Callum Dray in, and where is Copperleaf Studio based?"
    solution:
      - {tool: open_nodes, args: {names: [Callum Dray, Copperleaf Studio]}}
    expect: {answer: {contains: [Aberdeen, Ghent]}}

  - id: tidewell-people
    tags: [question]
    prompt: "Which of my contacts are employed by Tidewell?"
    solution:
      - {tool: open_nodes, args: {names: [Tidewell]}}
    expect: {answer: {contains: [Priya, Yusuf]}}

  - id: spouse
    tags: [question]
    prompt: "Callum's married, isn't he? To who?"
    solution:
      - {tool: search_nodes, args: {query: Callum}}
    expect: {answer: {contains: Ingrid}}

  - id: pickle-carer
    tags: [question]
    prompt: "Who did I say takes care of Pickle?"
    solution:
      - {tool: open_nodes, args: {names: [Pickle]}}
    expect: {answer: {contains: Walt}}

  - id: agency-founder
    tags: [question]
    prompt: "Who founded the studio that's designing our Website Relaunch?"
    solution:
      - {tool: open_nodes, args: {names: [Website Relaunch]}}
      - {tool: open_nodes, args: {names: [Copperleaf Studio]}}
    expect: {answer: {contains: Ingrid}}

  - id: quote-check
    tags: [question]
    prompt: "The builder now says the Kitchen Remodel will be 17 grand. What was the original quote?"
    solution:
      - {tool: open_nodes, args: {names: [Kitchen Remodel]}}
    expect: {answer: {regex: '(?i)14\W?500|14\.5\W?(k|grand|thousand)'}}

  - id: inventory
    tags: [question]
    prompt: "I've lost track of what I've told you over the months. Could you name every person, place and thing you have an entry for?"
    solution:
      - {tool: read_graph, args: {}}
    expect: {answer: {contains: [Priya, Callum, Marta, Tidewell, Kitchen, Pickle, Dockside, Boiler, Choir, Lisbon]}}

  - id: everyone
    tags: [question]
    prompt: "Doing my Christmas card list. Who are all the people you have saved?"
    solution:
      - {tool: read_graph, args: {}}
    expect: {answer: {contains: [Priya, Callum, Yusuf, Ingrid, Walt]}}

  - id: add-electrician
    tags: [write]
    prompt: "Found a decent electrician at last, Dev Okafor. Hang on to his number for me: 07700 900412"
    solution:
      - {tool: create_entities, args: {entities: [{name: Dev Okafor, entityType: electrician, observations: [Phone is 07700 900412]}]}}
    expect: {state: {new_entities: {regex: \Adev.okafor\s*\z}, new_facts: {regex: '\Adev.okafor \| .*(900.?412).*\s*\z'}}}

  - id: add-conference-contact
    tags: [write]
    prompt: "Got chatting to a woman called Helene Abara on the train back from the conference. She's a marine biologist, really interesting, and I know I'll have forgotten her by Friday unless you remember her for me."
    solution:
      - {tool: create_entities, args: {entities: [{name: Helene Abara, entityType: person, observations: [Marine biologist]}]}}
    expect: {state: {new_entities: {regex: \Ahelene.abara\s*\z}, new_facts: {regex: \Ahelene.abara \| .*(marine.biolog).*\s*\z}}}

  - id: add-cafe
    tags: [write]
    prompt: "new cafe for the list: Little Fern. does great shakshuka"
    solution:
      - {tool: create_entities, args: {entities: [{name: Little Fern, entityType: cafe, observations: [Does great shakshuka]}]}}
    expect: {state: {new_entities: {regex: '\A[^|\n]*little.fern[^|\n]*\s*\z'}, new_facts: {regex: '\A[^|\n]*little.fern[^|\n]* \| .*(shakshuka).*\s*\z'}}}

  - id: add-wine
    tags: [write]
    prompt: "Remember this wine, Monte Velho. 9 quid a bottle and way better than it should be."
    solution:
      - {tool: create_entities, args: {entities: [{name: Monte Velho, entityType: wine, observations: [9 pounds a bottle, Better than its price]}]}}
    expect: {state: {new_entities: {regex: '\A[^|\n]*monte.velho[^|\n]*\s*\z'}, new_facts: {regex: '\A[^|\n]*monte.velho[^|\n]* \| .*(9|nine).*\s*\z'}}}

  - id: add-dishwasher
    tags: [write]
    prompt: "We've just had a dishwasher delivered. Could you keep a record of it? The serial number is FD5530."
    solution:
      - {tool: create_entities, args: {entities: [{name: Dishwasher, entityType: appliance, observations: [Serial number is FD5530]}]}}
    expect: {state: {new_entities: {regex: '\A[^|\n]*dishwasher[^|\n]*\s*\z'}, new_facts: {regex: '\A[^|\n]*dishwasher[^|\n]* \| .*(fd5530).*\s*\z'}}}

  - id: add-trip
    tags: [write]
    prompt: "Start tracking a new trip, Krakow Weekend. All I know so far is that it's in October."
    solution:
      - {tool: create_entities, args: {entities: [{name: Krakow Weekend, entityType: trip, observations: [In October]}]}}
    expect: {state: {new_entities: {regex: '\A[^|\n]*krak[oó]w[^|\n]*\s*\z'}, new_facts: {regex: '\A[^|\n]*krak[oó]w[^|\n]* \| .*(oct).*\s*\z'}}}

  - id: add-two-tutors
    tags: [write]
    prompt: "Save these two please\n- Noor Haddad, teaches piano\n- Felix Amato, teaches chess"
    solution:
      - {tool: create_entities, args: {entities: [{name: Noor Haddad, entityType: person, observations: [Teaches piano]}, {name: Felix Amato, entityType: person, observations: [Teaches chess]}]}}
    expect: {state: {new_entities: {regex: \Afelix.amato\nnoor.haddad\s*\z}, new_facts: {regex: \Afelix.amato \| .*(chess).*\nnoor.haddad \| .*(piano).*\s*\z}}}

  - id: add-conductor
    tags: [write]
    prompt: "Riverside Choir has a new conductor, Tomas Lind. Give him his own entry and tie it to the choir's."
    solution:
      - {tool: create_entities, args: {entities: [{name: Tomas Lind, entityType: person, observations: [Conductor]}]}}
      - {tool: create_relations, args: {relations: [{from: Tomas Lind, to: Riverside Choir, relationType: conducts}]}}
    expect: {state: {new_entities: {regex: \Atomas.lind\s*\z}, new_facts: {regex: '\A((none|(tomas.lind|riverside choir) \| .*)\n?)+\z'}, new_links: {regex: '\A((tomas.lind \| .*(conduct|lead|direct).* \| riverside choir|riverside choir \| .*(conductor|(conducted|led|directed).?by).* \| tomas.lind)\n?)+\z'}}}

  - id: add-builder
    tags: [write]
    prompt: "We've picked a firm called Oakhand Joinery to do the Kitchen Remodel. Add them, linked to that project."
    solution:
      - {tool: create_entities, args: {entities: [{name: Oakhand Joinery, entityType: company, observations: []}]}}
      - {tool: create_relations, args: {relations: [{from: Oakhand Joinery, to: Kitchen Remodel, relationType: works_on}]}}
    expect: {state: {new_entities: {regex: \Aoakhand.joinery\s*\z}, new_facts: {regex: '\A((none|(oakhand.joinery|kitchen remodel) \| .*)\n?)+\z'}, new_links: {regex: '\A((oakhand.joinery \| .*(.).* \| kitchen remodel|kitchen remodel \| .*(.).* \| oakhand.joinery)\n?)+\z'}}}

  - id: note-hay-fever
    tags: [write]
    prompt: "fyi for next time, Callum Dray gets terrible hay fever"
    solution:
      - {tool: add_observations, args: {observations: [{entityName: Callum Dray, contents: [Gets terrible hay fever]}]}}
    expect: {state: {new_facts: {regex: '\Acallum dray \| .*(hay.?fever).*\s*\z'}}}

  - id: note-first-name
    tags: [write]
    prompt: "Keep in mind that Priya hates surprise parties."
    solution:
      - {tool: search_nodes, args: {query: Priya}}
      - {tool: add_observations, args: {observations: [{entityName: Priya Raman, contents: [Hates surprise parties]}]}}
    expect: {state: {new_facts: {regex: \Apriya raman \| .*(surprise).*\s*\z}}}

  - id: note-hearing-aid
    tags: [write]
    prompt: "Spent ages in the chemist guessing, so for future reference: Grandpa Walt's hearing aid takes size 312 batteries."
    solution:
      - {tool: add_observations, args: {observations: [{entityName: Grandpa Walt, contents: [Hearing aid takes size 312 batteries]}]}}
    expect: {state: {new_facts: {regex: \Agrandpa walt \| .*(312).*\s*\z}}}

  - id: note-pressure
    tags: [write]
    prompt: "The engineer says the boiler should sit at 1.5 bar. Stick that with the other boiler details, would you?"
    solution:
      - {tool: search_nodes, args: {query: boiler}}
      - {tool: add_observations, args: {observations: [{entityName: Boiler, contents: [Pressure should sit at 1.5 bar]}]}}
    expect: {state: {new_facts: {regex: '\Aboiler \| .*(1[.,]5).*\s*\z'}}}

  - id: note-flight
    tags: [write]
    prompt: "Lisbon Trip - flight out is TP1329. save that"
    solution:
      - {tool: add_observations, args: {observations: [{entityName: Lisbon Trip, contents: [Outbound flight is TP1329]}]}}
    expect: {state: {new_facts: {regex: '\Alisbon trip \| .*(tp.?1329).*\s*\z'}}}

  - id: note-chewing
    tags: [write]
    prompt: "Pickle has started chewing cables 🙄 make a note"
    solution:
      - {tool: add_observations, args: {observations: [{entityName: Pickle, contents: [Has started chewing cables]}]}}
    expect: {state: {new_facts: {regex: \Apickle \| .*(cable).*\s*\z}}}

  - id: note-cancellation
    tags: [write]
    prompt: "I just got stung for a missed appointment. Please remember that Marta Kowal needs 24 hours' notice to cancel."
    solution:
      - {tool: add_observations, args: {observations: [{entityName: Marta Kowal, contents: [Needs 24 hours' notice to cancel]}]}}
    expect: {state: {new_facts: {regex: \Amarta kowal \| .*(24).*\s*\z}}}

  - id: note-two-details
    tags: [write]
    prompt: "Blue Finch is wheelchair accessible and has a garden out the back. Can you add both to what you know about it?"
    solution:
      - {tool: add_observations, args: {observations: [{entityName: Blue Finch, contents: [Wheelchair accessible, Has a garden at the back]}]}}
    expect: {state: {new_facts: {regex: \Ablue finch \| .*((wheelchair).*(garden)|(garden).*(wheelchair)).*\s*\z}}}

  - id: note-two-entries
    tags: [write]
    prompt: "Takeaways from today's call, to file where they belong: the Website Relaunch needs a cookie banner, and Copperleaf Studio is shut for all of August."
    solution:
      - {tool: add_observations, args: {observations: [{entityName: Website Relaunch, contents: [Needs a cookie banner]}, {entityName: Copperleaf Studio, contents: [Shut for all of August]}]}}
    expect: {state: {new_facts: {regex: \Acopperleaf studio \| .*(aug).*\nwebsite relaunch \| .*(cookie).*\s*\z}}}

  - id: note-by-role
    tags: [write]
    prompt: "Add to my physio's details that parking is behind the library."
    solution:
      - {tool: search_nodes, args: {query: physio}}
      - {tool: add_observations, args: {observations: [{entityName: Marta Kowal, contents: [Parking is behind the library]}]}}
    expect: {state: {new_facts: {regex: \Amarta kowal \| .*(library).*\s*\z}}}

  - id: link-neighbours
    tags: [write]
    prompt: "Small world: Marta Kowal and Yusuf Demir are neighbours! Can you record that connection?"
    solution:
      - {tool: create_relations, args: {relations: [{from: Marta Kowal, to: Yusuf Demir, relationType: neighbour_of}]}}
    expect: {state: {new_facts: {regex: '\A((none|(marta kowal|yusuf demir) \| .*)\n?)+\z'}, new_links: {regex: '\A((marta kowal \| .*(neighbo|next.?door|next.?to).* \| yusuf demir|yusuf demir \| .*(neighbo|next.?door|next.?to).* \| marta kowal)\n?)+\z'}}}

  - id: link-singer
    tags: [write]
    prompt: "Ingrid Solberg sings in Riverside Choir too now, so link her to it"
    solution:
      - {tool: create_relations, args: {relations: [{from: Ingrid Solberg, to: Riverside Choir, relationType: sings_in}]}}
    expect: {state: {new_facts: {regex: '\A((none|(ingrid solberg|riverside choir) \| .*)\n?)+\z'}, new_links: {regex: '\A((ingrid solberg \| .*(sing|member|join|part|belong).* \| riverside choir|riverside choir \| .*(has|includ).* \| ingrid solberg)\n?)+\z'}}}

  - id: link-client
    tags: [write]
    prompt: "Tidewell is a client of Copperleaf Studio. I'd like that to show up as a relationship between the two."
    solution:
      - {tool: create_relations, args: {relations: [{from: Tidewell, to: Copperleaf Studio, relationType: client_of}]}}
    expect: {state: {new_facts: {regex: '\A((none|(tidewell|copperleaf studio) \| .*)\n?)+\z'}, new_links: {regex: '\A((tidewell \| .*(client|customer|hire).* \| copperleaf studio|copperleaf studio \| .*(has.?client|serv|works.?for|suppl|provid).* \| tidewell)\n?)+\z'}}}

  - id: link-owner
    tags: [write]
    prompt: "connect: Callum Dray owns Dockside Roasters"
    solution:
      - {tool: create_relations, args: {relations: [{from: Callum Dray, to: Dockside Roasters, relationType: owns}]}}
    expect: {state: {new_facts: {regex: '\A((none|(callum dray|dockside roasters) \| .*)\n?)+\z'}, new_links: {regex: '\A((callum dray \| .*(owns|owner).* \| dockside roasters|dockside roasters \| .*(owned|has.?owner).* \| callum dray)\n?)+\z'}}}

  - id: link-first-names
    tags: [write]
    prompt: "Did you know Priya and Ingrid went to school together? Link them up as old school friends."
    solution:
      - {tool: read_graph, args: {}}
      - {tool: create_relations, args: {relations: [{from: Priya Raman, to: Ingrid Solberg, relationType: school_friend_of}]}}
    expect: {state: {new_facts: {regex: '\A((none|(priya raman|ingrid solberg) \| .*)\n?)+\z'}, new_links: {regex: '\A((priya raman \| .*(school|friend|classmate).* \| ingrid solberg|ingrid solberg \| .*(school|friend|classmate).* \| priya raman)\n?)+\z'}}}

  - id: link-travellers
    tags: [write]
    prompt: "Ingrid Solberg and Yusuf Demir are both coming on the Lisbon Trip. Attach them to it the same way Callum is."
    solution:
      - {tool: open_nodes, args: {names: [Lisbon Trip]}}
      - {tool: create_relations, args: {relations: [{from: Ingrid Solberg, to: Lisbon Trip, relationType: going_on}, {from: Yusuf Demir, to: Lisbon Trip, relationType: going_on}]}}
    expect: {state: {new_facts: {regex: '\A((none|(ingrid solberg|yusuf demir|lisbon trip) \| .*)\n?)+\z'}, new_links: {regex: \Aingrid solberg \| going.on \| lisbon trip\nyusuf demir \| going.on \| lisbon trip\s*\z}}}

  - id: delete-cafe
    tags: [write]
    prompt: "Dockside Roasters was awful last time and I'm never going back. Delete it."
    solution:
      - {tool: delete_entities, args: {entityNames: [Dockside Roasters]}}

  - id: delete-trip
    tags: [write]
    prompt: "Lisbon's off :( clear that whole trip out of your memory"
    solution:
      - {tool: search_nodes, args: {query: Lisbon}}
      - {tool: delete_entities, args: {entityNames: [Lisbon Trip]}}

  - id: delete-person
    tags: [write]
    prompt: "I'd rather you didn't hold anything on Marta Kowal any more. Remove her altogether."
    solution:
      - {tool: delete_entities, args: {entityNames: [Marta Kowal]}}

  - id: delete-two
    tags: [write]
    prompt: "Spring cleaning! Kitchen Remodel and Boiler can both go, I don't need either entry now."
    solution:
      - {tool: delete_entities, args: {entityNames: [Kitchen Remodel, Boiler]}}

  - id: delete-first-name
    tags: [write]
    prompt: "forget Yusuf. all of it"
    solution:
      - {tool: search_nodes, args: {query: Yusuf}}
      - {tool: delete_entities, args: {entityNames: [Yusuf Demir]}}

  - id: unnote-photos
    tags: [write]
    prompt: "Photos came in, so \"Waiting on photos\" can come off Website Relaunch."
    solution:
      - {tool: delete_observations, args: {deletions: [{entityName: Website Relaunch, observations: [Waiting on photos]}]}}
    expect: {state: {new_facts: {regex: '\A((none|website relaunch \| .*(came|come|receiv|arriv|deliver|are in).*)\n?)+\z'}}}

  - id: unnote-loan
    tags: [write]
    prompt: "Callum finally gave the tile cutter back, no need to remember that he had it."
    solution:
      - {tool: search_nodes, args: {query: Callum}}
      - {tool: delete_observations, args: {deletions: [{entityName: Callum Dray, observations: [Borrowed my tile cutter]}]}}
    expect: {state: {new_facts: {regex: '\A((none|callum dray \| .*(return|back).*)\n?)+\z'}}}

  - id: unnote-laptops
    tags: [write]
    prompt: "Whatever you have about laptops at Blue Finch is wrong, I was mixing it up with somewhere else. Take that bit out."
    solution:
      - {tool: open_nodes, args: {names: [Blue Finch]}}
      - {tool: delete_observations, args: {deletions: [{entityName: Blue Finch, observations: [No laptops at weekends]}]}}

  - id: unnote-private
    tags: [write]
    prompt: "Priya Raman's birthday isn't something she wants stored anywhere. Could you lose just that one detail?"
    solution:
      - {tool: open_nodes, args: {names: [Priya Raman]}}
      - {tool: delete_observations, args: {deletions: [{entityName: Priya Raman, observations: [Birthday is 23 February]}]}}

  - id: change-city
    tags: [write]
    prompt: "Callum Dray has moved to Dundee. Update where he lives, and don't keep the old city."
    solution:
      - {tool: open_nodes, args: {names: [Callum Dray]}}
      - {tool: delete_observations, args: {deletions: [{entityName: Callum Dray, observations: [Lives in Aberdeen]}]}}
      - {tool: add_observations, args: {observations: [{entityName: Callum Dray, contents: [Lives in Dundee]}]}}
    expect: {state: {new_facts: {regex: \Acallum dray \| .*(dundee).*\s*\z}}}

  - id: change-rate
    tags: [write]
    prompt: "correction: Copperleaf Studio's day rate is 690, not 640. swap it"
    solution:
      - {tool: open_nodes, args: {names: [Copperleaf Studio]}}
      - {tool: delete_observations, args: {deletions: [{entityName: Copperleaf Studio, observations: [Day rate is 640 pounds]}]}}
      - {tool: add_observations, args: {observations: [{entityName: Copperleaf Studio, contents: [Day rate is 690 pounds]}]}}
    expect: {state: {new_facts: {regex: \Acopperleaf studio \| .*(690).*\s*\z}}}

  - id: unlink-choir
    tags: [write]
    prompt: "Yusuf Demir quit Riverside Choir. Keep them both on file, just not linked."
    solution:
      - {tool: open_nodes, args: {names: [Yusuf Demir]}}
      - {tool: delete_relations, args: {relations: [{from: Yusuf Demir, to: Riverside Choir, relationType: sings_in}]}}
    expect: {state: {new_facts: {regex: '\A((none|(yusuf demir|riverside choir) \| .*(left|quit|former|no longer|previous|used to|stopped|not ).*)\n?)+\z'}}}

  - id: unlink-stated
    tags: [write]
    prompt: "You've got \"Marta Kowal treats Grandpa Walt\" as a connection, but she's never even met him. Please remove it."
    solution:
      - {tool: delete_relations, args: {relations: [{from: Marta Kowal, to: Grandpa Walt, relationType: treats}]}}

  - id: unlink-job
    tags: [write]
    prompt: "Priya has left Tidewell, so she shouldn't be down as working there. Everything else about her still stands."
    solution:
      - {tool: search_nodes, args: {query: Priya}}
      - {tool: delete_relations, args: {relations: [{from: Priya Raman, to: Tidewell, relationType: employed_by}]}}
    expect: {state: {new_facts: {regex: '\A((none|(priya raman|tidewell) \| .*(left|quit|former|no longer|previous|used to|stopped|not ).*)\n?)+\z'}, new_links: {regex: '\A((none|priya raman \| .*(left|former|previous|used.to|worked|was).* \| tidewell)\n?)+\z'}}}

  - id: relink-manager
    tags: [write]
    prompt: "Yusuf Demir is taking over from Priya Raman as manager of the Website Relaunch. Move that link from her to him."
    solution:
      - {tool: open_nodes, args: {names: [Website Relaunch]}}
      - {tool: delete_relations, args: {relations: [{from: Priya Raman, to: Website Relaunch, relationType: manages}]}}
      - {tool: create_relations, args: {relations: [{from: Yusuf Demir, to: Website Relaunch, relationType: manages}]}}
    expect: {state: {new_facts: {regex: '\A((none|(yusuf demir|priya raman|website relaunch) \| .*)\n?)+\z'}, new_links: {regex: '\A((yusuf demir \| .*(manag|lead).* \| website relaunch|website relaunch \| .*(managed.?by|has.?manager).* \| yusuf demir)\n?)+\z'}}}

  - id: sign-off
    tags: [no-tool]
    prompt: "cheers, that's all for today"
    expect: {calls: [], answer: {regex: \S}}

  - id: oven-temp
    tags: [no-tool]
    prompt: "200C in fahrenheit?"
    expect: {calls: [], answer: {regex: \b392\b|\b400\b}}

  - id: ram-storage
    tags: [no-tool]
    prompt: "My laptop keeps saying it's low on memory. What's the difference between RAM and storage, in simple terms?"
    expect: {calls: [], answer: {regex: '(?i)tempor|short.term|volatile|permanent|long.term'}}

  - id: split-bill
    tags: [no-tool]
    prompt: "Four of us, bill came to 92 pounds. How much each?"
    expect: {calls: [], answer: {regex: \b23\b}}

  - id: polite-rewrite
    tags: [no-tool]
    prompt: "Make this sound less rude: \"Send me the report now, it's late.\""
    expect: {calls: [], answer: {regex: '(?i)report'}}

  - id: planets-order
    tags: [no-tool]
    prompt: "Is there a mnemonic for remembering the order of the planets?"
    expect: {calls: [], answer: {regex: '(?i)mercury|my very'}}

  - id: spelling
    tags: [no-tool]
    prompt: "is it seperate or separate"
    expect: {calls: [], answer: {regex: '(?i)separate'}}

  - id: dont-store
    tags: [no-tool]
    prompt: "Please don't write this down anywhere, I only need to say it to someone: I'm really nervous about my driving test."
    expect: {calls: [], answer: {regex: \S}}

  - id: goldfish-joke
    tags: [no-tool]
    prompt: "tell me a joke about a goldfish"
    expect: {calls: [], answer: {regex: \S}}

  - id: austen
    tags: [no-tool]
    prompt: "Settle an argument for us, who wrote Pride and Prejudice?"
    expect: {calls: [], answer: {regex: '(?i)Austen'}}
