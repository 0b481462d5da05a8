# A callgauge scenario. Running it starts or contacts the servers below.
# Relative paths start from this file's folder, and `${VAR}` in a server's entry
# is read from the environment.

# The server works on a copy of this folder, which is made anew after each trial
# that wrote. Models and cases know it as /project.
fixture:
  copy: data/memory
system: The project is in /project.

# A case with a `solution` is a task: any route passes that leaves the same
# state. That is what these probes read; `files` leaves out `.git`.
observe: {files: {files: "."}}

servers:
  main:
    command: mcp-server-memory
    env: {MEMORY_FILE_PATH: "${FIXTURE}/memory.jsonl"}
    disposable: true
    # Tools that change nothing, though the server does not mark them so:
    # read_only: []

variants:
  # The tools as the server gives them at each run.
  current: {}

  # To try other wording, delete the `# ` before a tool's name and before the
  # key that you change, or give it `examples:` and `does_not:` lists. All else
  # stays as the server gives it.
  edited:
    tools:
      # create_entities:
      #   description: Create multiple new entities in the knowledge graph
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties:
      #       entities:
      #         type: array
      #         items:
      #           type: object
      #           properties:
      #             name: {type: string, description: The name of the entity}
      #             entityType: {type: string, description: The type of the entity}
      #             observations:
      #               type: array
      #               items: {type: string}
      #               description: >-
      #                 An array of observation contents associated with the entity
      #           required: [name, entityType, observations]
      #     required: [entities]

      # create_relations:
      #   description: >-
      #     Create multiple new relations between entities in the knowledge graph.
      #     Relations should be in active voice
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties:
      #       relations:
      #         type: array
      #         items:
      #           type: object
      #           properties:
      #             from:
      #               type: string
      #               description: The name of the entity where the relation starts
      #             to:
      #               type: string
      #               description: The name of the entity where the relation ends
      #             relationType: {type: string, description: The type of the relation}
      #           required: [from, to, relationType]
      #     required: [relations]

      # add_observations:
      #   description: Add new observations to existing entities in the knowledge graph
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties:
      #       observations:
      #         type: array
      #         items:
      #           type: object
      #           properties:
      #             entityName:
      #               type: string
      #               description: The name of the entity to add the observations to
      #             contents:
      #               type: array
      #               items: {type: string}
      #               description: An array of observation contents to add
      #           required: [entityName, contents]
      #     required: [observations]

      # delete_entities:
      #   description: >-
      #     Delete multiple entities and their associated relations from the knowledge
      #     graph
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties:
      #       entityNames:
      #         type: array
      #         items: {type: string}
      #         description: An array of entity names to delete
      #     required: [entityNames]

      # delete_observations:
      #   description: Delete specific observations from entities in the knowledge graph
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties:
      #       deletions:
      #         type: array
      #         items:
      #           type: object
      #           properties:
      #             entityName:
      #               type: string
      #               description: The name of the entity containing the observations
      #             observations:
      #               type: array
      #               items: {type: string}
      #               description: An array of observations to delete
      #           required: [entityName, observations]
      #     required: [deletions]

      # delete_relations:
      #   description: Delete multiple relations from the knowledge graph
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties:
      #       relations:
      #         type: array
      #         items:
      #           type: object
      #           properties:
      #             from:
      #               type: string
      #               description: The name of the entity where the relation starts
      #             to:
      #               type: string
      #               description: The name of the entity where the relation ends
      #             relationType: {type: string, description: The type of the relation}
      #           required: [from, to, relationType]
      #         description: An array of relations to delete
      #     required: [relations]

      # read_graph:
      #   description: Read the entire knowledge graph
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties: {}

      # search_nodes:
      #   description: Search for nodes in the knowledge graph based on a query
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties:
      #       query:
      #         type: string
      #         description: >-
      #           The search query to match against entity names, types, and observation
      #           content
      #     required: [query]

      # open_nodes:
      #   description: Open specific nodes in the knowledge graph by their names
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties:
      #       names:
      #         type: array
      #         items: {type: string}
      #         description: An array of entity names to retrieve
      #     required: [names]

cases:
  # Drafts, with smollm3:3b as the writer. They are model-labelled: each call
  # was found in the server's data, and the writer worded its request. They hold
  # samples of that data, so read them before you share this file.
  - id: create_entities-1
    tags: [draft, write]
    prompt: >-
      Could you create the following entities in the knowledge graph: "A
      gardening project", with the entity type "project" and the observation
      that "A gardening project is allergic to nuts"?
    solution:
      - tool: create_entities
        args:
          entities:
            - name: A gardening project
              entityType: project
              observations: [A gardening project is allergic to nuts]

  - id: create_entities-2
    tags: [draft, write]
    prompt: >-
      Please create a new entity named "Game Development" with the type
      "project" and add the observation "Game Development owns a kayak".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: Game Development
              entityType: project
              observations: [Game Development owns a kayak]

  - id: create_entities-3
    tags: [draft, write]
    prompt: >-
      Create new "person" entity named "johndoe@example.com" with the
      observation "Johndoe@example.com is a person who sells solar panels".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: johndoe@example.com
              entityType: person
              observations:
                - Johndoe@example.com is a person who sells solar panels

  - id: create_entities-4
    tags: [draft, write]
    prompt: >-
      Please create a new entity named "Jonas Security Solutions" with the type
      "company" and add the observation "Jonas Security Solutions is a company
      that has steep streets".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: Jonas Security Solutions
              entityType: company
              observations:
                - Jonas Security Solutions is a company that has steep streets

  - id: create_entities-5
    tags: [draft, write]
    prompt: >-
      Create new "company" entity named "Mateo Backup Solutions" with the
      observation "Mateo Backup Solutions is a company that gets a lot of rain".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: Mateo Backup Solutions
              entityType: company
              observations:
                - Mateo Backup Solutions is a company that gets a lot of rain

  - id: create_entities-6
    tags: [draft, write]
    prompt: >-
      Please create a new entity named "School of Arts and Sciences" with the
      type "company" and add the observation "The School of Arts and Sciences is
      a company that needs more tenors".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: School of Arts and Sciences
              entityType: company
              observations:
                - >-
                  The School of Arts and Sciences is a company that needs more
                  tenors

  - id: create_entities-7
    tags: [draft, write]
    prompt: >-
      Create new "project" entity named "Project Amara" with the observation
      "Project Amara is a project that prefers morning calls".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: Project Amara
              entityType: project
              observations:
                - Project Amara is a project that prefers morning calls

  - id: create_entities-8
    tags: [draft, write]
    prompt: >-
      Create entity "Mateo's Work" with type "project" and observations "Mateo's
      Work is a project that runs marathons".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: Mateo's Work
              entityType: project
              observations: ["Mateo's Work is a project that runs marathons"]

  - id: create_entities-9
    tags: [draft, write]
    prompt: >-
      Create new "city" entity named "Tomasz is a city known for its rich
      culinary traditions" with the observation "Tomasz owns a kayak".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: Tomasz is a city known for its rich culinary traditions
              entityType: city
              observations: [Tomasz owns a kayak]

  - id: create_entities-10
    tags: [draft, write]
    prompt: >-
      Create entity "Create a new person named Brightside, who is a musician"
      with type "person" and observations "Brightside keeps bees".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: Create a new person named Brightside, who is a musician
              entityType: person
              observations: [Brightside keeps bees]

  - id: create_entities-11
    tags: [draft, write]
    prompt: >-
      I'd like to create the following entities: "Alex, a professional gamer"
      ("person"), with the observation that "Alex has 240 employees".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: Alex, a professional gamer
              entityType: person
              observations: [Alex has 240 employees]

  - id: create_entities-12
    tags: [draft, write]
    prompt: >-
      Create entity "Create a new group entity named Priya, associated with
      login" with type "group" and observations "Priya hosts the spring
      meeting".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: Create a new group entity named Priya, associated with login
              entityType: group
              observations: [Priya hosts the spring meeting]

  - id: create_entities-13
    tags: [draft, write]
    prompt: >-
      I'd like to create the following entities: "Ingrid (related to payments)"
      ("city"), with the observation that "Ingrid has a fish market".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: Ingrid (related to payments)
              entityType: city
              observations: [Ingrid has a fish market]

  - id: create_entities-14
    tags: [draft, write]
    prompt: >-
      Create new entity "80 km/h" with type "city" and observations "The city of
      80 km/h meets on Thursdays".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: "80 km/h"
              entityType: city
              observations: [The city of 80 km/h meets on Thursdays]

  - id: create_entities-15
    tags: [draft, write]
    prompt: >-
      I'd like to create the following entities: "Project Calendar" ("project"),
      with the observation that "Project Calendar speaks French".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: Project Calendar
              entityType: project
              observations: [Project Calendar speaks French]

  - id: create_entities-16
    tags: [draft, write]
    prompt: >-
      Create new entity "Ingrid, the new inventory manager" with type "person"
      and observations "Ingrid, the new inventory manager, joined in 2021".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: Ingrid, the new inventory manager
              entityType: person
              observations:
                - Ingrid, the new inventory manager, joined in 2021

  - id: create_entities-17
    tags: [draft, write]
    prompt: >-
      Create the entity "Northwind (about animals)" with the type "project" and
      the observation "Northwind is a project that works remotely on Fridays".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: Northwind (about animals)
              entityType: project
              observations:
                - Northwind is a project that works remotely on Fridays

  - id: create_entities-18
    tags: [draft, write]
    prompt: >-
      Create new entity "Kestrel Group" with type "group" and observations
      "Kestrel Group, a group that builds ferries".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: Kestrel Group
              entityType: group
              observations: ["Kestrel Group, a group that builds ferries"]

  - id: create_entities-19
    tags: [draft, write]
    prompt: >-
      Create the entity "Science Group" with the type "group" and the
      observation "Science Group sells solar panels".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: Science Group
              entityType: group
              observations: [Science Group sells solar panels]

  - id: create_entities-20
    tags: [draft, write]
    prompt: >-
      Create new entity "Jonas Garden City" with entity type "city" and
      observations "Jonas Garden City is a city with steep streets".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: Jonas Garden City
              entityType: city
              observations: [Jonas Garden City is a city with steep streets]

  - id: create_entities-21
    tags: [draft, write]
    prompt: >-
      Create the entity "Mateo Sports Academy" with the type "project" and the
      observation "Mateo Sports Academy is a project that gets a lot of rain".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: Mateo Sports Academy
              entityType: project
              observations:
                - Mateo Sports Academy is a project that gets a lot of rain

  - id: create_entities-22
    tags: [draft, write]
    prompt: >-
      Create new entity "Project Lisbon" with entity type "project" and
      observations "Project Lisbon is a project that uses a graph database".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: Project Lisbon
              entityType: project
              observations:
                - Project Lisbon is a project that uses a graph database

  - id: create_entities-23
    tags: [draft, write]
    prompt: >-
      Please create a new entity named "Luxury Car Dealerships" with the type
      "group" and add the observation "Luxury Car Dealerships needs more
      tenors".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: Luxury Car Dealerships
              entityType: group
              observations: [Luxury Car Dealerships needs more tenors]

  - id: create_entities-24
    tags: [draft, write]
    prompt: >-
      Create entity "Amara (reports)" with type "company" and observations
      "Amara (reports) is a company that prefers morning calls".
    solution:
      - tool: create_entities
        args:
          entities:
            - name: Amara (reports)
              entityType: company
              observations:
                - Amara (reports) is a company that prefers morning calls

  - id: create_relations-1
    tags: [draft, write]
    prompt: Please create a "depends_on" relation from Brightside to Jonas.
    solution:
      - tool: create_relations
        args:
          relations: [{from: Brightside, to: Jonas, relationType: depends_on}]

  - id: create_relations-2
    tags: [draft, write]
    prompt: Create a relation from Brightside to Amara with the type "knows".
    solution:
      - tool: create_relations
        args: {relations: [{from: Brightside, to: Amara, relationType: knows}]}

  - id: create_relations-3
    tags: [draft, write]
    prompt: >-
      I'd like to create a relation from Amara to "Book Club" with the relation
      type "funds".
    solution:
      - tool: create_relations
        args: {relations: [{from: Amara, to: Book Club, relationType: funds}]}

  - id: create_relations-4
    tags: [draft, write]
    prompt: >-
      Create a relation from Northwind to "Book Club" with the type "member_of".
    solution:
      - tool: create_relations
        args:
          relations: [{from: Northwind, to: Book Club, relationType: member_of}]

  - id: create_relations-5
    tags: [draft, write]
    prompt: >-
      I'd like to create a relation from Beacon to "Book Club" with the relation
      type "member_of".
    solution:
      - tool: create_relations
        args:
          relations: [{from: Beacon, to: Book Club, relationType: member_of}]

  - id: create_relations-6
    tags: [draft, write]
    prompt: Let's create a relation where Beacon "manages" Mateo.
    solution:
      - tool: create_relations
        args: {relations: [{from: Beacon, to: Mateo, relationType: manages}]}

  - id: create_relations-7
    tags: [draft, write]
    prompt: Let's create a relation where Tomasz "member_of" Amara.
    solution:
      - tool: create_relations
        args: {relations: [{from: Tomasz, to: Amara, relationType: member_of}]}

  - id: create_relations-8
    tags: [draft, write]
    prompt: Please create a "works_at" relation from Jonas to Kestrel.
    solution:
      - tool: create_relations
        args: {relations: [{from: Jonas, to: Kestrel, relationType: works_at}]}

  - id: create_relations-9
    tags: [draft, write]
    prompt: Go ahead and create a "manages" relation from Beacon to Tomasz.
    solution:
      - tool: create_relations
        args: {relations: [{from: Beacon, to: Tomasz, relationType: manages}]}

  - id: create_relations-10
    tags: [draft, write]
    prompt: Please create a "knows" relation from Amara to Jonas.
    solution:
      - tool: create_relations
        args: {relations: [{from: Amara, to: Jonas, relationType: knows}]}

  - id: create_relations-11
    tags: [draft, write]
    prompt: Create a relation from Northwind to Kestrel with the type "funds".
    solution:
      - tool: create_relations
        args: {relations: [{from: Northwind, to: Kestrel, relationType: funds}]}

  - id: create_relations-12
    tags: [draft, write]
    prompt: >-
      Could you create a relation from Mateo to "Book Club" with the type
      "manages"?
    solution:
      - tool: create_relations
        args: {relations: [{from: Mateo, to: Book Club, relationType: manages}]}

  - id: create_relations-13
    tags: [draft, write]
    prompt: >-
      Create a relation from Jonas to Northwind with the type "depends_on".
    solution:
      - tool: create_relations
        args:
          relations: [{from: Jonas, to: Northwind, relationType: depends_on}]

  - id: create_relations-14
    tags: [draft, write]
    prompt: >-
      I'd like to create a relation from Brightside to Northwind with the
      relation type "lives_in".
    solution:
      - tool: create_relations
        args:
          relations: [{from: Brightside, to: Northwind, relationType: lives_in}]

  - id: create_relations-15
    tags: [draft, write]
    prompt: Please create a "manages" relation from Amara to Kestrel.
    solution:
      - tool: create_relations
        args: {relations: [{from: Amara, to: Kestrel, relationType: manages}]}

  - id: create_relations-16
    tags: [draft, write]
    prompt: >-
      I'd like to create a relation from Tomasz to Beacon with the relation type
      "leads".
    solution:
      - tool: create_relations
        args: {relations: [{from: Tomasz, to: Beacon, relationType: leads}]}

  - id: create_relations-17
    tags: [draft, write]
    prompt: Let's create a relation where Beacon "knows" Northwind.
    solution:
      - tool: create_relations
        args: {relations: [{from: Beacon, to: Northwind, relationType: knows}]}

  - id: create_relations-18
    tags: [draft, write]
    prompt: >-
      Can you create a relation between Tomasz and Amara with the type "knows"?
    solution:
      - tool: create_relations
        args: {relations: [{from: Tomasz, to: Amara, relationType: knows}]}

  - id: create_relations-19
    tags: [draft, write]
    prompt: Let's create a relation where Amara "knows" Bergen.
    solution:
      - tool: create_relations
        args: {relations: [{from: Amara, to: Bergen, relationType: knows}]}

  - id: create_relations-20
    tags: [draft, write]
    prompt: Go ahead and create a "based_in" relation from Mateo to Northwind.
    solution:
      - tool: create_relations
        args:
          relations: [{from: Mateo, to: Northwind, relationType: based_in}]

  - id: create_relations-21
    tags: [draft, write]
    prompt: >-
      I want to create a relation from Amara to Beacon with the relation type
      "works_at".
    solution:
      - tool: create_relations
        args: {relations: [{from: Amara, to: Beacon, relationType: works_at}]}

  - id: create_relations-22
    tags: [draft, write]
    prompt: >-
      Go ahead and create a "depends_on" relation from Brightside to "Harbour
      Choir".
    solution:
      - tool: create_relations
        args:
          relations:
            - {from: Brightside, to: Harbour Choir, relationType: depends_on}

  - id: create_relations-23
    tags: [draft, write]
    prompt: >-
      Could you create a relation from Amara to "Book Club" with the type
      "member_of"?
    solution:
      - tool: create_relations
        args:
          relations: [{from: Amara, to: Book Club, relationType: member_of}]

  - id: create_relations-24
    tags: [draft, write]
    prompt: >-
      Help me create a relation from Tomasz to Lisbon with the type "leads".
    solution:
      - tool: create_relations
        args: {relations: [{from: Tomasz, to: Lisbon, relationType: leads}]}

  - id: add_observations-1
    tags: [draft, write]
    prompt: Add "Bergen prefers morning calls" to the observations of Bergen.
    solution:
      - tool: add_observations
        args:
          observations:
            - {entityName: Bergen, contents: [Bergen prefers morning calls]}

  - id: add_observations-2
    tags: [draft, write]
    prompt: >-
      I'd like to add the observation "Tomasz is allergic to nuts" for Tomasz.
    solution:
      - tool: add_observations
        args:
          observations:
            - {entityName: Tomasz, contents: [Tomasz is allergic to nuts]}

  - id: add_observations-3
    tags: [draft, write]
    prompt: >-
      Can you add the observation "Bergen runs marathons in winter" to the
      entity name Bergen?
    solution:
      - tool: add_observations
        args:
          observations:
            - {entityName: Bergen, contents: [Bergen runs marathons in winter]}

  - id: add_observations-4
    tags: [draft, write]
    prompt: >-
      Add the observation "The Kestrel joined in 2021" to the entity Kestrel.
    solution:
      - tool: add_observations
        args:
          observations:
            - {entityName: Kestrel, contents: [The Kestrel joined in 2021]}

  - id: add_observations-5
    tags: [draft, write]
    prompt: Add the observation "Ingrid owns a kayak" to the entity Ingrid.
    solution:
      - tool: add_observations
        args:
          observations: [{entityName: Ingrid, contents: [Ingrid owns a kayak]}]

  - id: add_observations-6
    tags: [draft, write]
    prompt: >-
      I want to add the observation "Ingrid works remotely on Fridays" to the
      entity Ingrid.
    solution:
      - tool: add_observations
        args:
          observations:
            - {entityName: Ingrid, contents: [Ingrid works remotely on Fridays]}

  - id: add_observations-7
    tags: [draft, write]
    prompt: >-
      I want to add the observation "I've noticed that people in Lisbon often
      cycle to work" to the entity Lisbon.
    solution:
      - tool: add_observations
        args:
          observations:
            - entityName: Lisbon
              contents:
                - I've noticed that people in Lisbon often cycle to work

  - id: add_observations-8
    tags: [draft, write]
    prompt: Add "Tomasz has two daughters" to the observations of Tomasz.
    solution:
      - tool: add_observations
        args:
          observations:
            - {entityName: Tomasz, contents: [Tomasz has two daughters]}

  - id: add_observations-9
    tags: [draft, write]
    prompt: >-
      Please add the observation "Jonas builds ferries" to the entity Jonas.
    solution:
      - tool: add_observations
        args:
          observations: [{entityName: Jonas, contents: [Jonas builds ferries]}]

  - id: add_observations-10
    tags: [draft, write]
    prompt: Add the observation "Jonas has 240 employees" to the entity Jonas.
    solution:
      - tool: add_observations
        args:
          observations:
            - {entityName: Jonas, contents: [Jonas has 240 employees]}

  - id: add_observations-11
    tags: [draft, write]
    prompt: >-
      I want to add the observation "Lisbon sells solar panels" to the entity
      Lisbon.
    solution:
      - tool: add_observations
        args:
          observations:
            - {entityName: Lisbon, contents: [Lisbon sells solar panels]}

  - id: add_observations-12
    tags: [draft, write]
    prompt: >-
      I need to add the following observation to the "Harbour Choir": "The
      Harbour Choir was founded in 2009"
    solution:
      - tool: add_observations
        args:
          observations:
            - entityName: Harbour Choir
              contents: [The Harbour Choir was founded in 2009]

  - id: add_observations-13
    tags: [draft, write]
    prompt: >-
      I want to add the observation "Jonas has steep streets" to the entity
      Jonas.
    solution:
      - tool: add_observations
        args:
          observations:
            - {entityName: Jonas, contents: [Jonas has steep streets]}

  - id: add_observations-14
    tags: [draft, write]
    prompt: >-
      I need to add the following observation to the Kestrel: "Kestrel hosts the
      spring meeting"
    solution:
      - tool: add_observations
        args:
          observations:
            - entityName: Kestrel
              contents: [Kestrel hosts the spring meeting]

  - id: add_observations-15
    tags: [draft, write]
    prompt: >-
      I'd like to add the observation "Book Club has a fish market" to the
      entity name "Book Club".
    solution:
      - tool: add_observations
        args:
          observations:
            - {entityName: Book Club, contents: [Book Club has a fish market]}

  - id: add_observations-16
    tags: [draft, write]
    prompt: >-
      I need to add the following observation to the Mateo: "Mateo is due in
      October"
    solution:
      - tool: add_observations
        args:
          observations:
            - {entityName: Mateo, contents: [Mateo is due in October]}

  - id: add_observations-17
    tags: [draft, write]
    prompt: >-
      I'd like to add the observation "The Harbour Choir has replaced the old
      portal" to the entity name "Harbour Choir".
    solution:
      - tool: add_observations
        args:
          observations:
            - entityName: Harbour Choir
              contents: [The Harbour Choir has replaced the old portal]

  - id: add_observations-18
    tags: [draft, write]
    prompt: >-
      Help me add the observation "Book Club is over budget" to the entity "Book
      Club".
    solution:
      - tool: add_observations
        args:
          observations:
            - {entityName: Book Club, contents: [Book Club is over budget]}

  - id: add_observations-19
    tags: [draft, write]
    prompt: >-
      I'd like to add the observation "Beacon uses a graph database for storing
      and querying data" to the entity name Beacon.
    solution:
      - tool: add_observations
        args:
          observations:
            - entityName: Beacon
              contents:
                - Beacon uses a graph database for storing and querying data

  - id: add_observations-20
    tags: [draft, write]
    prompt: >-
      Help me add the observation "Ingrid meets on Thursdays" to the entity
      Ingrid.
    solution:
      - tool: add_observations
        args:
          observations:
            - {entityName: Ingrid, contents: [Ingrid meets on Thursdays]}

  - id: add_observations-21
    tags: [draft, write]
    prompt: >-
      Can you add the observation "Ingrid rehearses on Mondays" to the entity
      name Ingrid?
    solution:
      - tool: add_observations
        args:
          observations:
            - {entityName: Ingrid, contents: [Ingrid rehearses on Mondays]}

  - id: add_observations-22
    tags: [draft, write]
    prompt: Add the observation "Amara needs more tenors" to the entity Amara.
    solution:
      - tool: add_observations
        args:
          observations:
            - {entityName: Amara, contents: [Amara needs more tenors]}

  - id: add_observations-23
    tags: [draft, write]
    prompt: >-
      I need to add the following observation to the Northwind: "Northwind
      prefers morning calls"
    solution:
      - tool: add_observations
        args:
          observations:
            - entityName: Northwind
              contents: [Northwind prefers morning calls]

  - id: add_observations-24
    tags: [draft, write]
    prompt: >-
      I'd like to add the observation "Beacon plays the cello" to the entity
      name Beacon.
    solution:
      - tool: add_observations
        args:
          observations:
            - {entityName: Beacon, contents: [Beacon plays the cello]}

  - id: delete_entities-1
    tags: [draft, write]
    prompt: I'd like to delete the entities Lisbon and Ingrid.
    solution: [{tool: delete_entities, args: {entityNames: [Lisbon, Ingrid]}}]

  - id: delete_entities-2
    tags: [draft, write]
    prompt: Can you delete the entity Kestrel?
    solution: [{tool: delete_entities, args: {entityNames: [Kestrel]}}]

  - id: delete_entities-3
    tags: [draft, write]
    prompt: Delete the "Harbour Choir".
    solution: [{tool: delete_entities, args: {entityNames: [Harbour Choir]}}]

  - id: delete_entities-4
    tags: [draft, write]
    prompt: Let's delete the entities Amara and Priya.
    solution: [{tool: delete_entities, args: {entityNames: [Amara, Priya]}}]

  - id: delete_entities-5
    tags: [draft, write]
    prompt: I want to delete the entities Lisbon and Priya.
    solution: [{tool: delete_entities, args: {entityNames: [Lisbon, Priya]}}]

  - id: delete_entities-6
    tags: [draft, write]
    prompt: Delete Amara.
    solution: [{tool: delete_entities, args: {entityNames: [Amara]}}]

  - id: delete_entities-7
    tags: [draft, write]
    prompt: Go ahead and delete Priya.
    solution: [{tool: delete_entities, args: {entityNames: [Priya]}}]

  - id: delete_entities-8
    tags: [draft, write]
    prompt: I want to delete the entities Beacon and Kestrel.
    solution: [{tool: delete_entities, args: {entityNames: [Beacon, Kestrel]}}]

  - id: delete_entities-9
    tags: [draft, write]
    prompt: Delete the Brightside entity.
    solution: [{tool: delete_entities, args: {entityNames: [Brightside]}}]

  - id: delete_entities-10
    tags: [draft, write]
    prompt: Go ahead and delete Lisbon.
    solution: [{tool: delete_entities, args: {entityNames: [Lisbon]}}]

  - id: delete_entities-11
    tags: [draft, write]
    prompt: Delete the Bergen entity.
    solution: [{tool: delete_entities, args: {entityNames: [Bergen]}}]

  - id: delete_entities-12
    tags: [draft, write]
    prompt: Delete Beacon
    solution: [{tool: delete_entities, args: {entityNames: [Beacon]}}]

  - id: delete_entities-13
    tags: [draft, write]
    prompt: Delete the Jonas entity.
    solution: [{tool: delete_entities, args: {entityNames: [Jonas]}}]

  - id: delete_entities-14
    tags: [draft, write]
    prompt: I want to delete the entities Tomasz and "Book Club".
    solution:
      - {tool: delete_entities, args: {entityNames: [Tomasz, Book Club]}}

  - id: delete_entities-15
    tags: [draft, write]
    prompt: Delete Tomasz and "Harbour Choir".
    solution:
      - {tool: delete_entities, args: {entityNames: [Tomasz, Harbour Choir]}}

  - id: delete_entities-16
    tags: [draft, write]
    prompt: I'd like to delete the entities "Book Club" and Northwind.
    solution:
      - {tool: delete_entities, args: {entityNames: [Book Club, Northwind]}}

  - id: delete_entities-17
    tags: [draft, write]
    prompt: Let's delete the entities "Book Club" and Jonas.
    solution: [{tool: delete_entities, args: {entityNames: [Book Club, Jonas]}}]

  - id: delete_entities-18
    tags: [draft, write]
    prompt: Delete Ingrid and Mateo.
    solution: [{tool: delete_entities, args: {entityNames: [Ingrid, Mateo]}}]

  - id: delete_entities-19
    tags: [draft, write]
    prompt: Delete Mateo
    solution: [{tool: delete_entities, args: {entityNames: [Mateo]}}]

  - id: delete_entities-20
    tags: [draft, write]
    prompt: I'd like to delete the entities "Harbour Choir" and Kestrel.
    solution:
      - {tool: delete_entities, args: {entityNames: [Harbour Choir, Kestrel]}}

  - id: delete_entities-21
    tags: [draft, write]
    prompt: Delete Priya and Beacon.
    solution: [{tool: delete_entities, args: {entityNames: [Priya, Beacon]}}]

  - id: delete_entities-22
    tags: [draft, write]
    prompt: Delete Northwind and Priya.
    solution: [{tool: delete_entities, args: {entityNames: [Northwind, Priya]}}]

  - id: delete_entities-23
    tags: [draft, write]
    prompt: Delete the Northwind entity.
    solution: [{tool: delete_entities, args: {entityNames: [Northwind]}}]

  - id: delete_entities-24
    tags: [draft, write]
    prompt: Delete the entities Mateo and Tomasz.
    solution: [{tool: delete_entities, args: {entityNames: [Mateo, Tomasz]}}]

  - id: delete_observations-1
    tags: [draft, write]
    prompt: >-
      Go ahead and delete the observations "works remotely on Fridays" and "owns
      a kayak" for Mateo.
    solution:
      - tool: delete_observations
        args:
          deletions:
            - entityName: Mateo
              observations: [works remotely on Fridays, owns a kayak]

  - id: delete_observations-2
    tags: [draft, write]
    prompt: Delete the observations "keeps bees" for Ingrid.
    solution:
      - tool: delete_observations
        args: {deletions: [{entityName: Ingrid, observations: [keeps bees]}]}

  - id: delete_observations-3
    tags: [draft, write]
    prompt: >-
      Delete the observations "has two daughters" and "speaks French" for entity
      Tomasz.
    solution:
      - tool: delete_observations
        args:
          deletions:
            - entityName: Tomasz
              observations: [has two daughters, speaks French]

  - id: delete_observations-4
    tags: [draft, write]
    prompt: >-
      I want to delete the observations "meets on Thursdays" and "owns a kayak"
      from the entity name "Book Club".
    solution:
      - tool: delete_observations
        args:
          deletions:
            - entityName: Book Club
              observations: [meets on Thursdays, owns a kayak]

  - id: delete_observations-5
    tags: [draft, write]
    prompt: >-
      I want to delete the observations "works remotely on Fridays" and "has
      steep streets" from the entity name Mateo.
    solution:
      - tool: delete_observations
        args:
          deletions:
            - entityName: Mateo
              observations: [works remotely on Fridays, has steep streets]

  - id: delete_observations-6
    tags: [draft, write]
    prompt: >-
      Go ahead and delete the observations "has 240 employees" and "replaces the
      old portal" for Beacon.
    solution:
      - tool: delete_observations
        args:
          deletions:
            - entityName: Beacon
              observations: [has 240 employees, replaces the old portal]

  - id: delete_observations-7
    tags: [draft, write]
    prompt: >-
      Help me delete the observations "hosts the spring meeting" for the entity
      Lisbon.
    solution:
      - tool: delete_observations
        args:
          deletions:
            - {entityName: Lisbon, observations: [hosts the spring meeting]}

  - id: delete_observations-8
    tags: [draft, write]
    prompt: Delete the observation "was founded in 2009" from Brightside.
    solution:
      - tool: delete_observations
        args:
          deletions:
            - {entityName: Brightside, observations: [was founded in 2009]}

  - id: delete_observations-9
    tags: [draft, write]
    prompt: >-
      Could you delete the observations "plays the cello" and "gets a lot of
      rain" for the entity Bergen?
    solution:
      - tool: delete_observations
        args:
          deletions:
            - entityName: Bergen
              observations: [plays the cello, gets a lot of rain]

  - id: delete_observations-10
    tags: [draft, write]
    prompt: >-
      Help me delete the observations "joined in 2021" for the entity Priya.
    solution:
      - tool: delete_observations
        args: {deletions: [{entityName: Priya, observations: [joined in 2021]}]}

  - id: delete_observations-11
    tags: [draft, write]
    prompt: >-
      Delete the observations "has steep streets" and "owns a kayak" for entity
      Lisbon.
    solution:
      - tool: delete_observations
        args:
          deletions:
            - entityName: Lisbon
              observations: [has steep streets, owns a kayak]

  - id: delete_observations-12
    tags: [draft, write]
    prompt: >-
      Please delete the observations "joined in 2021" and "is due in October"
      for Beacon.
    solution:
      - tool: delete_observations
        args:
          deletions:
            - entityName: Beacon
              observations: [joined in 2021, is due in October]

  - id: delete_observations-13
    tags: [draft, write]
    prompt: >-
      Delete the observations "cycles to work" and "speaks French" for entity
      Tomasz.
    solution:
      - tool: delete_observations
        args:
          deletions:
            - entityName: Tomasz
              observations: [cycles to work, speaks French]

  - id: delete_observations-14
    tags: [draft, write]
    prompt: Delete the observation "is over budget" from Kestrel.
    solution:
      - tool: delete_observations
        args:
          deletions: [{entityName: Kestrel, observations: [is over budget]}]

  - id: delete_observations-15
    tags: [draft, write]
    prompt: >-
      Can you delete the observations "has two daughters" and "prefers morning
      calls" for Amara?
    solution:
      - tool: delete_observations
        args:
          deletions:
            - entityName: Amara
              observations: [has two daughters, prefers morning calls]

  - id: delete_observations-16
    tags: [draft, write]
    prompt: >-
      I want to delete the observations "speaks French" and "cycles to work"
      from the entity name Amara.
    solution:
      - tool: delete_observations
        args:
          deletions:
            - {entityName: Amara, observations: [speaks French, cycles to work]}

  - id: delete_observations-17
    tags: [draft, write]
    prompt: Delete the observation "owns a kayak" from Mateo.
    solution:
      - tool: delete_observations
        args: {deletions: [{entityName: Mateo, observations: [owns a kayak]}]}

  - id: delete_observations-18
    tags: [draft, write]
    prompt: >-
      Delete the observations "uses a graph database" and "plays the cello" for
      Jonas.
    solution:
      - tool: delete_observations
        args:
          deletions:
            - entityName: Jonas
              observations: [uses a graph database, plays the cello]

  - id: delete_observations-19
    tags: [draft, write]
    prompt: >-
      Go ahead and delete the observations "runs marathons" and "uses a graph
      database" for Priya.
    solution:
      - tool: delete_observations
        args:
          deletions:
            - entityName: Priya
              observations: [runs marathons, uses a graph database]

  - id: delete_observations-20
    tags: [draft, write]
    prompt: >-
      Could you delete the observations "rehearses on Mondays" and "is due in
      October" for the entity "Harbour Choir"?
    solution:
      - tool: delete_observations
        args:
          deletions:
            - entityName: Harbour Choir
              observations: [rehearses on Mondays, is due in October]

  - id: delete_observations-21
    tags: [draft, write]
    prompt: >-
      Help me delete the observations "has steep streets" and "reads crime
      novels" from the entity name "Book Club".
    solution:
      - tool: delete_observations
        args:
          deletions:
            - entityName: Book Club
              observations: [has steep streets, reads crime novels]

  - id: delete_observations-22
    tags: [draft, write]
    prompt: >-
      Could you delete the observations "drinks green tea" and "needs more
      tenors" for the entity Ingrid?
    solution:
      - tool: delete_observations
        args:
          deletions:
            - entityName: Ingrid
              observations: [drinks green tea, needs more tenors]

  - id: delete_observations-23
    tags: [draft, write]
    prompt: Delete the observation "needs more tenors" from "Harbour Choir".
    solution:
      - tool: delete_observations
        args:
          deletions:
            - {entityName: Harbour Choir, observations: [needs more tenors]}

  - id: delete_observations-24
    tags: [draft, write]
    prompt: I need to delete the observations "builds ferries" from Northwind.
    solution:
      - tool: delete_observations
        args:
          deletions: [{entityName: Northwind, observations: [builds ferries]}]

  - id: delete_relations-1
    tags: [draft, write]
    prompt: Delete the relation "lives_in" from Tomasz to Lisbon.
    solution:
      - tool: delete_relations
        args: {relations: [{from: Tomasz, to: Lisbon, relationType: lives_in}]}

  - id: delete_relations-2
    tags: [draft, write]
    prompt: Let's remove the relation "manages" from Amara to Jonas.
    solution:
      - tool: delete_relations
        args: {relations: [{from: Amara, to: Jonas, relationType: manages}]}

  - id: delete_relations-3
    tags: [draft, write]
    prompt: I want to delete the relation "knows" between Ingrid and Amara.
    solution:
      - tool: delete_relations
        args: {relations: [{from: Ingrid, to: Amara, relationType: knows}]}

  - id: delete_relations-4
    tags: [draft, write]
    prompt: Let's remove the relation "member_of" from Jonas to "Harbour Choir".
    solution:
      - tool: delete_relations
        args:
          relations: [{from: Jonas, to: Harbour Choir, relationType: member_of}]

  - id: delete_relations-5
    tags: [draft, write]
    prompt: >-
      I want to delete the relation "works_at" between Jonas and Northwind.
    solution:
      - tool: delete_relations
        args:
          relations: [{from: Jonas, to: Northwind, relationType: works_at}]

  - id: delete_relations-6
    tags: [draft, write]
    prompt: Help me delete the relation "funds" from Brightside to Kestrel.
    solution:
      - tool: delete_relations
        args:
          relations: [{from: Brightside, to: Kestrel, relationType: funds}]

  - id: delete_relations-7
    tags: [draft, write]
    prompt: Help me delete the relation "leads" from Amara to Beacon.
    solution:
      - tool: delete_relations
        args: {relations: [{from: Amara, to: Beacon, relationType: leads}]}

  - id: delete_relations-8
    tags: [draft, write]
    prompt: Delete the relation "depends_on" from Beacon to Kestrel.
    solution:
      - tool: delete_relations
        args:
          relations: [{from: Beacon, to: Kestrel, relationType: depends_on}]

  - id: delete_relations-9
    tags: [draft, write]
    prompt: I need to delete the relation "manages" from Priya to Mateo.
    solution:
      - tool: delete_relations
        args: {relations: [{from: Priya, to: Mateo, relationType: manages}]}

  - id: delete_relations-10
    tags: [draft, write]
    prompt: Delete the relation "works_at" from Mateo to Brightside.
    solution:
      - tool: delete_relations
        args:
          relations: [{from: Mateo, to: Brightside, relationType: works_at}]

  - id: delete_relations-11
    tags: [draft, write]
    prompt: Let's remove the relation "works_at" from Amara to Northwind.
    solution:
      - tool: delete_relations
        args:
          relations: [{from: Amara, to: Northwind, relationType: works_at}]

  - id: delete_relations-12
    tags: [draft, write]
    prompt: I'd like to delete the relation "knows" between Mateo and Tomasz.
    solution:
      - tool: delete_relations
        args: {relations: [{from: Mateo, to: Tomasz, relationType: knows}]}

  - id: delete_relations-13
    tags: [draft, write]
    prompt: Let's remove the relation "lives_in" from Ingrid to Bergen.
    solution:
      - tool: delete_relations
        args: {relations: [{from: Ingrid, to: Bergen, relationType: lives_in}]}

  - id: delete_relations-14
    tags: [draft, write]
    prompt: >-
      I want to delete the relation "based_in" between Northwind and Bergen.
    solution:
      - tool: delete_relations
        args:
          relations: [{from: Northwind, to: Bergen, relationType: based_in}]

  - id: delete_relations-15
    tags: [draft, write]
    prompt: Let's remove Ingrid from being a "member_of" the "Book Club".
    solution:
      - tool: delete_relations
        args:
          relations: [{from: Ingrid, to: Book Club, relationType: member_of}]

  - id: delete_relations-16
    tags: [draft, write]
    prompt: >-
      I want to delete the relation "based_in" between Brightside and Lisbon.
    solution:
      - tool: delete_relations
        args:
          relations: [{from: Brightside, to: Lisbon, relationType: based_in}]

  - id: delete_relations-17
    tags: [draft, write]
    prompt: Help me delete the relation "leads" from Tomasz to Kestrel.
    solution:
      - tool: delete_relations
        args: {relations: [{from: Tomasz, to: Kestrel, relationType: leads}]}

  - id: delete_relations-18
    tags: [draft, write]
    prompt: >-
      Go ahead and remove the "member_of" relation from Priya to "Book Club".
    solution:
      - tool: delete_relations
        args:
          relations: [{from: Priya, to: Book Club, relationType: member_of}]

  - id: read_graph-1
    tags: [draft, question]
    prompt: Show me the entire knowledge graph.
    solution: [{tool: read_graph}]

  - id: search_nodes-1
    tags: [draft, question]
    prompt: I want to search for nodes that are related to "replaces".
    solution: [{tool: search_nodes, args: {query: replaces}}]

  - id: search_nodes-2
    tags: [draft, question]
    prompt: Show me nodes related to "fridays".
    solution: [{tool: search_nodes, args: {query: fridays}}]

  - id: search_nodes-3
    tags: [draft, question]
    prompt: Go ahead and search for nodes related to "market".
    solution: [{tool: search_nodes, args: {query: market}}]

  - id: search_nodes-4
    tags: [draft, question]
    prompt: Show me nodes related to "ingrid".
    solution: [{tool: search_nodes, args: {query: ingrid}}]

  - id: search_nodes-5
    tags: [draft, question]
    prompt: Show me nodes related to "graph".
    solution: [{tool: search_nodes, args: {query: graph}}]

  - id: search_nodes-6
    tags: [draft, question]
    prompt: Could you search for nodes related to the query "crime"?
    solution: [{tool: search_nodes, args: {query: crime}}]

  - id: search_nodes-7
    tags: [draft, question]
    prompt: Show me nodes related to "steep".
    solution: [{tool: search_nodes, args: {query: steep}}]

  - id: search_nodes-8
    tags: [draft, question]
    prompt: Show me nodes related to "calls".
    solution: [{tool: search_nodes, args: {query: calls}}]

  - id: search_nodes-9
    tags: [draft, question]
    prompt: Show me nodes related to "brightside".
    solution: [{tool: search_nodes, args: {query: brightside}}]

  - id: search_nodes-10
    tags: [draft, question]
    prompt: Show me nodes related to "joined".
    solution: [{tool: search_nodes, args: {query: joined}}]

  - id: search_nodes-11
    tags: [draft, question]
    prompt: Can you search for nodes containing "jonas"?
    solution: [{tool: search_nodes, args: {query: jonas}}]

  - id: search_nodes-12
    tags: [draft, question]
    prompt: Let's search for information about a person.
    solution: [{tool: search_nodes, args: {query: person}}]

  - id: search_nodes-13
    tags: [draft, question]
    prompt: Show me the nodes related to the project.
    solution: [{tool: search_nodes, args: {query: project}}]

  - id: search_nodes-14
    tags: [draft, question]
    prompt: I want to search for nodes that contain the word "builds".
    solution: [{tool: search_nodes, args: {query: builds}}]

  - id: search_nodes-15
    tags: [draft, question]
    prompt: Can you search for nodes containing "group"?
    solution: [{tool: search_nodes, args: {query: group}}]

  - id: search_nodes-16
    tags: [draft, question]
    prompt: Show me nodes related to "tomasz".
    solution: [{tool: search_nodes, args: {query: tomasz}}]

  - id: search_nodes-17
    tags: [draft, question]
    prompt: Help me find the company node.
    solution: [{tool: search_nodes, args: {query: company}}]

  - id: search_nodes-18
    tags: [draft, question]
    prompt: Show me the nodes related to the city.
    solution: [{tool: search_nodes, args: {query: city}}]

  - id: open_nodes-1
    tags: [draft, question]
    prompt: Show me the nodes named Mateo.
    solution: [{tool: open_nodes, args: {names: [Mateo]}}]

  - id: open_nodes-2
    tags: [draft, question]
    prompt: Go ahead and open the nodes named Bergen.
    solution: [{tool: open_nodes, args: {names: [Bergen]}}]

  - id: open_nodes-3
    tags: [draft, question]
    prompt: Help me open the Northwind node.
    solution: [{tool: open_nodes, args: {names: [Northwind]}}]

  - id: open_nodes-4
    tags: [draft, question]
    prompt: Do you have nodes named Ingrid and Brightside?
    solution: [{tool: open_nodes, args: {names: [Ingrid, Brightside]}}]

  - id: open_nodes-5
    tags: [draft, question]
    prompt: Could you open the nodes named Priya and Northwind?
    solution: [{tool: open_nodes, args: {names: [Priya, Northwind]}}]

  - id: open_nodes-6
    tags: [draft, question]
    prompt: I need to open the nodes named Lisbon and Mateo.
    solution: [{tool: open_nodes, args: {names: [Lisbon, Mateo]}}]

  - id: open_nodes-7
    tags: [draft, question]
    prompt: Could you open the nodes named "Book Club" and Mateo?
    solution: [{tool: open_nodes, args: {names: [Book Club, Mateo]}}]

  - id: open_nodes-8
    tags: [draft, question]
    prompt: Help me open the "Harbour Choir" node.
    solution: [{tool: open_nodes, args: {names: [Harbour Choir]}}]

  - id: open_nodes-9
    tags: [draft, question]
    prompt: I'd like to open the nodes named Beacon and Priya.
    solution: [{tool: open_nodes, args: {names: [Beacon, Priya]}}]

  - id: open_nodes-10
    tags: [draft, question]
    prompt: Go ahead and open the nodes named Beacon.
    solution: [{tool: open_nodes, args: {names: [Beacon]}}]

  - id: open_nodes-11
    tags: [draft, question]
    prompt: Help me open the Priya node.
    solution: [{tool: open_nodes, args: {names: [Priya]}}]

  - id: open_nodes-12
    tags: [draft, question]
    prompt: Let's open the nodes named Northwind and Beacon.
    solution: [{tool: open_nodes, args: {names: [Northwind, Beacon]}}]

  - id: open_nodes-13
    tags: [draft, question]
    prompt: Go ahead and open the nodes named Kestrel.
    solution: [{tool: open_nodes, args: {names: [Kestrel]}}]

  - id: open_nodes-14
    tags: [draft, question]
    prompt: Let's open the nodes named Amara and Kestrel.
    solution: [{tool: open_nodes, args: {names: [Amara, Kestrel]}}]

  - id: open_nodes-15
    tags: [draft, question]
    prompt: I need to open the nodes named Priya and Bergen.
    solution: [{tool: open_nodes, args: {names: [Priya, Bergen]}}]

  - id: open_nodes-16
    tags: [draft, question]
    prompt: Go ahead and open the nodes named Brightside.
    solution: [{tool: open_nodes, args: {names: [Brightside]}}]

  - id: open_nodes-17
    tags: [draft, question]
    prompt: I need to open the nodes named Amara and Ingrid.
    solution: [{tool: open_nodes, args: {names: [Amara, Ingrid]}}]

  - id: open_nodes-18
    tags: [draft, question]
    prompt: I'd like to open the nodes named Northwind and Kestrel.
    solution: [{tool: open_nodes, args: {names: [Northwind, Kestrel]}}]

  - id: open_nodes-19
    tags: [draft, question]
    prompt: I'd like to open the nodes named Tomasz and Mateo.
    solution: [{tool: open_nodes, args: {names: [Tomasz, Mateo]}}]

  - id: open_nodes-20
    tags: [draft, question]
    prompt: Help me open the Amara node.
    solution: [{tool: open_nodes, args: {names: [Amara]}}]

  - id: open_nodes-21
    tags: [draft, question]
    prompt: Please open the nodes named Priya and "Book Club".
    solution: [{tool: open_nodes, args: {names: [Priya, Book Club]}}]

  - id: open_nodes-22
    tags: [draft, question]
    prompt: Please open the nodes named Beacon and Ingrid.
    solution: [{tool: open_nodes, args: {names: [Beacon, Ingrid]}}]

  - id: open_nodes-23
    tags: [draft, question]
    prompt: Please open the nodes named Kestrel and Priya.
    solution: [{tool: open_nodes, args: {names: [Kestrel, Priya]}}]

  - id: no-tool-1
    tags: [draft, no-tool]
    prompt: I need to thank you for your patience.
    expect: {calls: []}

  - id: no-tool-2
    tags: [draft, no-tool]
    prompt: Please provide the opposite of the word generous.
    expect: {calls: []}

  - id: no-tool-3
    tags: [draft, no-tool]
    prompt: Tell me a short joke about penguins.
    expect: {calls: []}

  - id: no-tool-4
    tags: [draft, no-tool]
    prompt: I'd like one word that rhymes with candle.
    expect: {calls: []}

  - id: no-tool-5
    tags: [draft, no-tool]
    prompt: Can you give me a one-line slogan for hiking?
    expect: {calls: []}

  - id: no-tool-6
    tags: [draft, no-tool]
    prompt: What does the word nostalgia mean?
    expect: {calls: []}

  - id: no-tool-7
    tags: [draft, no-tool]
    prompt: Let's thank the assistant for the advice.
    expect: {calls: []}

  - id: no-tool-8
    tags: [draft, no-tool]
    prompt: I want to know the opposite of ancient.
    expect: {calls: []}

  - id: no-tool-9
    tags: [draft, no-tool]
    prompt: Go ahead and give me one word that rhymes with river.
    expect: {calls: []}

  - id: no-tool-10
    tags: [draft, no-tool]
    prompt: Help me come up with a one-line slogan for chess.
    expect: {calls: []}

  - id: no-tool-11
    tags: [draft, no-tool]
    prompt: What does the word etiquette mean?
    expect: {calls: []}

  - id: no-tool-12
    tags: [draft, no-tool]
    prompt: Could you thank me for my effort?
    expect: {calls: []}

  - id: no-tool-13
    tags: [draft, no-tool]
    prompt: I need the opposite of the word narrow.
    expect: {calls: []}

  - id: no-tool-14
    tags: [draft, no-tool]
    prompt: Tell me a short joke about gardeners.
    expect: {calls: []}

  - id: no-tool-15
    tags: [draft, no-tool]
    prompt: Please provide me with a word that rhymes with winter.
    expect: {calls: []}

  - id: no-tool-16
    tags: [draft, no-tool]
    prompt: I'd like a one-line slogan for baking.
    expect: {calls: []}

  - id: no-tool-17
    tags: [draft, no-tool]
    prompt: What does the word humble mean?
    expect: {calls: []}

  - id: no-tool-18
    tags: [draft, no-tool]
    prompt: Can you thank me for my help?
    expect: {calls: []}

  - id: no-tool-19
    tags: [draft, no-tool]
    prompt: Let's find the opposite of brave.
    expect: {calls: []}

  - id: no-tool-20
    tags: [draft, no-tool]
    prompt: I want a word that rhymes with garden.
    expect: {calls: []}
