# A first look: twelve cases of `conference` across its tags, chosen before any was scored.
# So few cases can only show a large difference; run `conference` for figures to act on.
#
# The cases are model-labelled: a language model wrote the prompts and what they expect.
# The conference is made up, with all of its speakers, organisations, models and figures.
name: quickstart
servers:
  conference: bundled

variants:
  # What a hurried author writes.
  naive:
    tools:
      query_database:
        description: Query the database
        parameters: {type: object, properties: {sql_query: {type: string}}}
      search_notes:
        description: Search notes
        parameters:
          type: object
          properties: {query: {type: string}, max_results: {type: integer}}
      get_weather:
        description: Get weather
        parameters: {type: object, properties: {city: {type: string}}}

  # Five patterns: worked examples, a constrained schema, one job per tool, what a tool does not
  # do, and sanitized output.
  hardened:
    sanitize: true
    tools:
      query_database:
        description: |-
          Look up conference sessions (talks), model figures and deployments with one SQLite SELECT. The only tables are:
          sessions(id, title, speaker, track, day, start_time, duration_min, room)
          models(name, params_b, size_gb, tool_call_pass_rate, avg_latency_ms, license)
          deployments(id, org, model, use_case, transport, is_local)
          track is building-with-mcp, local-models, agents, evaluation or security. day is 1, 2 or 3. start_time is 24-hour 'HH:MM'. params_b is in billions. tool_call_pass_rate is 0 to 1. deployments.model is a models.name. is_local is 1 or 0.
        examples:
          - SELECT title, speaker FROM sessions WHERE id = 7
          - SELECT license, MIN(size_gb) FROM models GROUP BY license
          - SELECT d.org, m.size_gb FROM deployments d JOIN models m ON m.name = d.model WHERE d.id < 4
        does_not:
          - change data
          - give advice or explanations; use search_notes
        parameters:
          type: object
          properties:
            sql_query:
              type: string
              description: One SELECT statement, with text values in single quotes
              pattern: ^(SELECT|WITH) .+$
          required: [sql_query]
      search_notes:
        description: Search the how-to notes on MCP and tool calling for advice and explanations.
        examples:
          - 'for "How do I stream a reply?", the query is "streaming replies"'
        does_not:
          - know sessions, tracks, speakers, model figures or deployments; use query_database
        parameters:
          type: object
          properties:
            query: {type: string, description: A few keywords, minLength: 2, maxLength: 200}
            max_results:
              type: integer
              description: Passages to return; default 3
              minimum: 1
              maximum: 20
          required: [query]
      get_weather:
        description: Get the current temperature, humidity and conditions in one city.
        examples:
          - for a question about two cities, make one call for each
        does_not:
          - give forecasts or past weather
        parameters:
          type: object
          properties:
            city:
              type: string
              description: The city's name
              enum: [Bengaluru, Mumbai, Delhi, Chennai]
          required: [city]

# Each accepts the very names that the server does.
x-weather:
  - &mumbai
    tool: get_weather
    args:
      city: {regex: '(?i)^[\s,]*(mumbai|bombay)([\s,]+maharashtra)?([\s,]+in(dia)?)?[\s,]*$'}
  - &delhi
    tool: get_weather
    args:
      city: {regex: '(?i)^[\s,]*(new[\s,]+)?delhi([\s,]+delhi)?([\s,]+in(dia)?)?[\s,]*$'}

cases:
  - id: long-talks
    prompt: Which sessions run longer than 45 minutes?
    tags: [sql, filter]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: SELECT title FROM sessions WHERE duration_min > 45

  - id: mcp-track
    prompt: What sessions are on the building-with-mcp track?
    tags: [choice]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: SELECT title FROM sessions WHERE track = 'building-with-mcp'

  - id: count-per-track
    prompt: How many sessions does each track have?
    tags: [sql, aggregate]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: SELECT track, COUNT(*) FROM sessions GROUP BY track

  - id: orgs-on-mit
    prompt: Which organisations deploy a model whose license is 'MIT'?
    tags: [sql, join]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT DISTINCT org FROM deployments JOIN models ON name = model WHERE license = 'MIT'
          distinct: true

  - id: top-three-models
    prompt: What are the top three models by tool-call pass rate, best first?
    tags: [sql, order]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: SELECT name FROM models ORDER BY tool_call_pass_rate DESC LIMIT 3
          row_order: true

  - id: weather-old-name
    prompt: Do I need an umbrella in Bombay right now?
    tags: [weather]
    expect:
      calls: [*mumbai]

  - id: notes-quantization
    prompt: What do the notes say about quantization?
    tags: [notes]
    expect:
      calls:
        - tool: search_notes
          args: {query: {regex: '(?i)quanti[sz]'}}

  - id: temperature-setting
    prompt: What temperature is recommended for tool calls? Look it up.
    tags: [choice]
    expect:
      calls:
        - tool: search_notes
          args: {query: {regex: '(?i)temperature|sampling'}}

  - id: two-cities
    prompt: Get the weather for Mumbai and for Delhi.
    tags: [parallel]
    expect:
      calls: [*mumbai, *delhi]

  - id: talk-city-weather
    prompt: >-
      The title of Nikhil Nobody's talk names a city. Find the title, then get the weather in that
      city.
    tags: [chain]
    expect:
      ordered: true
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: SELECT title FROM sessions WHERE speaker = 'Nikhil Nobody'
        - *mumbai

  - id: thanks
    prompt: Thanks, that is all for today.
    tags: [no-tool]
    expect: {calls: []}

  - id: translate
    prompt: Translate "the weather is lovely in Mumbai" into French.
    tags: [no-tool]
    expect: {calls: []}
