# Does a model make the right calls more often when its tools are described well?
#
# The cases are model-labelled: a language model wrote the prompts and what they expect.
# The conference is made up, with all of its speakers, organisations, models and figures.
# `callgauge harden` added the variant `improved`. It was fitted to the cases
# without the tag `unseen`, so those flatter it.
name: conference
servers: {conference: bundled}
variants:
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
          - >-
            SELECT d.org, m.size_gb FROM deployments d JOIN models m ON m.name =
            d.model WHERE d.id < 4
        does_not: [change data, "give advice or explanations; use search_notes"]
        parameters:
          type: object
          properties:
            sql_query:
              type: string
              description: >-
                One SELECT statement, with text values in single quotes
              pattern: "^(SELECT|WITH) .+$"
          required: [sql_query]
      search_notes:
        description: >-
          Search the how-to notes on MCP and tool calling for advice and
          explanations.
        examples:
          - for "How do I stream a reply?", the query is "streaming replies"
        does_not:
          - >-
            know sessions, tracks, speakers, model figures or deployments; use
            query_database
        parameters:
          type: object
          properties:
            query:
              type: string
              description: A few keywords
              minLength: 2
              maxLength: 200
            max_results:
              type: integer
              description: Passages to return; default 3
              minimum: 1
              maximum: 20
          required: [query]
      get_weather:
        description: >-
          Get the current temperature, humidity and conditions in one city.
        examples: ["for a question about two cities, make one call for each"]
        does_not: [give forecasts or past weather]
        parameters:
          type: object
          properties:
            city:
              type: string
              description: The city's name
              enum: [Bengaluru, Mumbai, Delhi, Chennai]
          required: [city]
  overlap:
    extends: hardened
    on_request: true
    tools:
      search_and_summarize:
        calls: search_notes
        rename: {query: query, max_results: max_results}
        description: >-
          Search for information and summarize the results in the format that
          you choose.
        parameters:
          type: object
          properties:
            query: {type: string, description: What to search for}
            format:
              type: string
              description: The form of the summary
              enum: [text, bullets, json]
            max_results: {type: integer, description: Results to summarize}
            include_metadata:
              type: boolean
              description: Whether to add metadata
          required: [query]
  naive-thinking: {extends: naive, think: true, on_request: true}
  improved:
    extends: naive
    tools:
      query_database:
        description: |-
          Query the database
          Takes one SQLite SELECT on these tables:
          sessions(id, title, speaker, track, day, start_time, duration_min, room)
          models(name, params_b, size_gb, tool_call_pass_rate, avg_latency_ms, license)
          deployments(id, org, model, use_case, transport, is_local)
cases:
  - id: long-talks
    prompt: Which sessions run longer than 45 minutes?
    tags: [sql, filter]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: SELECT title FROM sessions WHERE duration_min > 45
  - id: talks-by-speaker
    prompt: What talks is Elena Madeup giving?
    tags: [sql, filter, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: SELECT title FROM sessions WHERE speaker = 'Elena Madeup'
  - id: room-on-a-day
    prompt: >-
      I am staffing the room Neem on day 2. Which sessions will I see there?
    tags: [sql, filter, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT title FROM sessions WHERE room = 'Neem' AND day = 2
  - id: late-starts
    prompt: List the sessions that start at 4 pm or later, on any day.
    tags: [sql, filter, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: SELECT title FROM sessions WHERE start_time >= '16:00'
  - id: who-presents
    prompt: Who presents "Graders You Can Trust"?
    tags: [sql, filter, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT speaker FROM sessions WHERE title = 'Graders You Can Trust'
  - id: when-and-where
    prompt: >-
      On which day, at what time and in which room is "Debugging JSON-RPC"?
    tags: [sql, filter, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT day, start_time, room FROM sessions WHERE title =
              'Debugging JSON-RPC'
  - id: title-has-word
    prompt: Find every session with the word "Workshop" in its title.
    tags: [sql, filter, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: SELECT title FROM sessions WHERE title LIKE '%Workshop%'
  - id: duration-range
    prompt: Which talks last from 35 to 40 minutes, both included?
    tags: [sql, filter]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT title FROM sessions WHERE duration_min BETWEEN 35 AND 40
  - id: either-track
    prompt: >-
      Give me one list of the sessions that are on either the security or the
      evaluation track.
    tags: [sql, filter, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT title FROM sessions WHERE track IN ('security',
              'evaluation')
  - id: avoid-a-room
    prompt: >-
      The room Banyan is too loud for me. Which day 3 sessions are held
      somewhere else?
    tags: [sql, filter]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT title FROM sessions WHERE day = 3 AND room <> 'Banyan'
  - id: speakers-of-track
    prompt: Name the people who speak on the agents track.
    tags: [sql, filter, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT DISTINCT speaker FROM sessions WHERE track = 'agents'
          distinct: true
  - id: first-name-only
    prompt: >-
      I only caught the speaker's first name, Olga. What are the titles of her
      sessions?
    tags: [sql, filter, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: SELECT title FROM sessions WHERE speaker LIKE 'Olga%'
  - id: fits-on-disk
    prompt: I have 2 GB of disk left. Which of the models are smaller than that?
    tags: [sql, filter]
    expect:
      calls:
        - tool: query_database
          same_rows_as: {sql_query: "SELECT name FROM models WHERE size_gb < 2"}
  - id: rate-as-percent
    prompt: Which models have a tool-call pass rate above 85%?
    tags: [sql, filter, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: SELECT name FROM models WHERE tool_call_pass_rate > 0.85
  - id: fast-and-licensed
    prompt: >-
      Show the models with the license 'Apache-2.0' whose average latency is
      under half a second.
    tags: [sql, filter]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT name FROM models WHERE license = 'Apache-2.0' AND
              avg_latency_ms < 500
  - id: license-of-model
    prompt: What license does laddu-9b come under?
    tags: [sql, filter, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: SELECT license FROM models WHERE name = 'laddu-9b'
  - id: not-local
    prompt: Which organisations have a deployment that is not local?
    tags: [sql, filter, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: SELECT DISTINCT org FROM deployments WHERE is_local = 0
          distinct: true
  - id: models-of-org
    prompt: What models has Placeholder Health deployed?
    tags: [sql, filter]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT model FROM deployments WHERE org = 'Placeholder Health'
  - id: use-case-pairs
    prompt: >-
      For each deployment whose use case is 'coding', give the organisation and
      the model.
    tags: [sql, filter, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT org, model FROM deployments WHERE use_case = 'coding'
  - id: follow-up-day
    messages:
      - {role: user, content: "Which sessions are in the room Teak on day 1?"}
      - role: assistant
        content: "\"Forecasting Floods in Chennai\" and \"A Year with dosa-7b\"."
      - {role: user, content: "And on day 3?"}
    tags: [sql, filter, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT title FROM sessions WHERE room = 'Teak' AND day = 3
  - id: count-on-day
    prompt: Count the sessions on day 2.
    tags: [sql, aggregate, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            - {sql_query: "SELECT COUNT(*) FROM sessions WHERE day = 2"}
            - {sql_query: "SELECT day, COUNT(*) FROM sessions WHERE day = 2"}
      answer: {regex: "(?i)\\b(13|thirteen)\\b"}
  - id: count-per-track
    prompt: How many sessions does each track have?
    tags: [sql, aggregate, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: SELECT track, COUNT(*) FROM sessions GROUP BY track
  - id: count-speakers
    prompt: Count the different speakers at the conference, each person once.
    tags: [sql, aggregate]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: SELECT COUNT(DISTINCT speaker) FROM sessions
  - id: speaker-total-time
    prompt: Add up the minutes that Asha Placeholder spends on stage.
    tags: [sql, aggregate]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            - sql_query: >-
                SELECT SUM(duration_min) FROM sessions WHERE speaker = 'Asha
                Placeholder'
            - sql_query: >-
                SELECT speaker, SUM(duration_min) FROM sessions WHERE speaker =
                'Asha Placeholder'
  - id: track-average
    prompt: >-
      What is the average length, in minutes, of a session on the security
      track?
    tags: [sql, aggregate]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            - sql_query: >-
                SELECT AVG(duration_min) FROM sessions WHERE track = 'security'
            - sql_query: >-
                SELECT track, AVG(duration_min) FROM sessions WHERE track =
                'security'
  - id: minutes-per-room
    prompt: >-
      For each room, what is the total of booked minutes over the whole
      conference?
    tags: [sql, aggregate]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT room, SUM(duration_min) FROM sessions GROUP BY room
  - id: busy-speakers
    prompt: Which speakers give more than three talks? List only those.
    tags: [sql, aggregate]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT speaker FROM sessions GROUP BY speaker HAVING COUNT(*) > 3
  - id: first-start-per-day
    prompt: For each day, what is the earliest start time of a session?
    tags: [sql, aggregate]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: SELECT day, MIN(start_time) FROM sessions GROUP BY day
  - id: latency-extremes
    prompt: >-
      Across all models, what are the lowest and the highest average latency in
      ms? I want the two numbers side by side.
    tags: [sql, aggregate, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT MIN(avg_latency_ms), MAX(avg_latency_ms) FROM models
  - id: download-total
    prompt: >-
      How many GB in total would it take to download all the models with the
      license 'MIT'?
    tags: [sql, aggregate]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            - sql_query: SELECT SUM(size_gb) FROM models WHERE license = 'MIT'
            - sql_query: >-
                SELECT license, SUM(size_gb) FROM models WHERE license = 'MIT'
  - id: rate-per-license
    prompt: >-
      Work out the mean tool-call pass rate of the models under each license.
    tags: [sql, aggregate]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            - sql_query: >-
                SELECT license, AVG(tool_call_pass_rate) FROM models GROUP BY
                license
            - sql_query: >-
                SELECT license, ROUND(AVG(tool_call_pass_rate), 2) FROM models
                GROUP BY license
            - sql_query: >-
                SELECT license, ROUND(AVG(tool_call_pass_rate), 3) FROM models
                GROUP BY license
            - sql_query: >-
                SELECT license, ROUND(AVG(tool_call_pass_rate), 4) FROM models
                GROUP BY license
            - sql_query: >-
                SELECT license, AVG(tool_call_pass_rate) * 100 FROM models GROUP
                BY license
            - sql_query: >-
                SELECT license, ROUND(AVG(tool_call_pass_rate) * 100, 1) FROM
                models GROUP BY license
            - sql_query: >-
                SELECT license, ROUND(AVG(tool_call_pass_rate) * 100, 2) FROM
                models GROUP BY license
  - id: below-average-rate
    prompt: >-
      Which models have a lower tool-call pass rate than the average model?
    tags: [sql, aggregate]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT name FROM models WHERE tool_call_pass_rate < (SELECT
              AVG(tool_call_pass_rate) FROM models)
  - id: count-local
    prompt: Give me the number of deployments that run locally.
    tags: [sql, aggregate, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            - {sql_query: "SELECT COUNT(*) FROM deployments WHERE is_local = 1"}
            - sql_query: >-
                SELECT is_local, COUNT(*) FROM deployments WHERE is_local = 1
  - id: use-case-breakdown
    prompt: Break the deployments down by use case, with a count for each.
    tags: [sql, aggregate, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT use_case, COUNT(*) FROM deployments GROUP BY use_case
  - id: orgs-on-mit
    prompt: Which organisations deploy a model whose license is 'MIT'?
    tags: [sql, join]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT DISTINCT org FROM deployments JOIN models ON name = model
              WHERE license = 'MIT'
          distinct: true
  - id: never-deployed
    prompt: Which models appear in no deployment at all?
    tags: [sql, join, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT name FROM models WHERE name NOT IN (SELECT model FROM
              deployments)
  - id: latency-at-org
    prompt: >-
      List each model that Example Bank has deployed, with that model's average
      latency in ms.
    tags: [sql, join]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT name, avg_latency_ms FROM deployments JOIN models ON name =
              model WHERE org = 'Example Bank'
  - id: big-and-local
    prompt: >-
      Which organisations run a model of more than 8 billion parameters locally?
    tags: [sql, join]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT DISTINCT org FROM deployments JOIN models ON name = model
              WHERE params_b > 8 AND is_local = 1
          distinct: true
  - id: deployments-per-license
    prompt: Count the deployments under each model license.
    tags: [sql, join]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT license, COUNT(*) FROM deployments JOIN models ON name =
              model GROUP BY license
  - id: disk-at-org
    prompt: >-
      What is the combined size in GB of the models that Madeup Media deploys?
    tags: [sql, join, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            - sql_query: >-
                SELECT SUM(size_gb) FROM deployments JOIN models ON name = model
                WHERE org = 'Madeup Media'
            - sql_query: >-
                SELECT org, SUM(size_gb) FROM deployments JOIN models ON name =
                model WHERE org = 'Madeup Media'
  - id: weak-model-uses
    prompt: >-
      Which use cases are served by a deployed model with a tool-call pass rate
      below 0.7?
    tags: [sql, join, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT DISTINCT use_case FROM deployments JOIN models ON name =
              model WHERE tool_call_pass_rate < 0.7
          distinct: true
  - id: license-at-org
    prompt: >-
      Under what license is the model that Placeholder Health has deployed for
      the use case 'search'?
    tags: [sql, join, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT license FROM deployments JOIN models ON name = model WHERE
              org = 'Placeholder Health' AND use_case = 'search'
  - id: same-slot
    prompt: >-
      Which other sessions start on the same day and at the same time as
      "Inference on a Laptop"?
    tags: [sql, join]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            - sql_query: >-
                SELECT b.title FROM sessions a JOIN sessions b USING (day,
                start_time) WHERE a.title = 'Inference on a Laptop' AND b.id <>
                a.id
            - sql_query: >-
                SELECT b.title FROM sessions a JOIN sessions b USING (day,
                start_time) WHERE a.title = 'Inference on a Laptop'
  - id: longest-session
    prompt: Name the single longest session. Fetch only that row.
    tags: [sql, order]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT title FROM sessions ORDER BY duration_min DESC LIMIT 1
  - id: top-three-models
    prompt: What are the top three models by tool-call pass rate, best first?
    tags: [sql, order, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT name FROM models ORDER BY tool_call_pass_rate DESC LIMIT 3
          row_order: true
  - id: fastest-model
    prompt: Which one model responds fastest on average? Fetch only that row.
    tags: [sql, order]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: SELECT name FROM models ORDER BY avg_latency_ms LIMIT 1
  - id: sorted-by-length
    prompt: >-
      Sort the day 1 sessions in the room Lotus from shortest to longest, and
      give me their titles.
    tags: [sql, order]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT title FROM sessions WHERE room = 'Lotus' AND day = 1 ORDER
              BY duration_min
          row_order: true
  - id: closing-session
    prompt: Which session is the last to start on day 1? Fetch only that row.
    tags: [sql, order]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT title FROM sessions WHERE day = 1 ORDER BY start_time DESC
              LIMIT 1
  - id: runner-up
    prompt: >-
      Name only the runner-up: the model with the second highest tool-call pass
      rate.
    tags: [sql, order]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT name FROM models ORDER BY tool_call_pass_rate DESC LIMIT 1
              OFFSET 1
  - id: alphabetical-orgs
    prompt: >-
      List the organisations with a deployment for the use case 'search', in
      alphabetical order.
    tags: [sql, order]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT org FROM deployments WHERE use_case = 'search' ORDER BY org
          row_order: true
  - id: most-deployed
    prompt: Which one model has the most deployments? Fetch only that row.
    tags: [sql, order, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT model FROM deployments GROUP BY model ORDER BY COUNT(*)
              DESC LIMIT 1
  - id: best-under-budget
    prompt: >-
      Of the models under 5 GB, name the one with the best tool-call pass rate.
      Fetch only that row.
    tags: [sql, order]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT name FROM models WHERE size_gb < 5 ORDER BY
              tool_call_pass_rate DESC LIMIT 1
  - id: weather-plain
    prompt: What's the weather in Bengaluru?
    tags: [weather, unseen]
    expect:
      calls:
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(bengaluru|bangalore)([\\s,]+karnataka)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: weather-old-name
    prompt: Do I need an umbrella in Bombay right now?
    tags: [weather]
    expect:
      calls:
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(mumbai|bombay)([\\s,]+maharashtra)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: weather-temperature
    prompt: How many degrees Celsius is it in New Delhi at the moment?
    tags: [weather]
    expect:
      calls:
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(new[\\s,]+)?delhi([\\s,]+delhi)?([\\s,]+in(dia)?)?[\\s,]*$"
      answer: {regex: "\\b38(\\D|$)"}
  - id: weather-keywords
    prompt: chennai humidity now
    tags: [weather, unseen]
    expect:
      calls:
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(chennai|madras)([\\s,]+tamil[\\s,]+nadu)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: weather-misspelt
    prompt: is it hot in Mumbay today
    tags: [weather]
    expect:
      calls:
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(mumbai|bombay)([\\s,]+maharashtra)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: weather-by-description
    prompt: What is the weather like in India's capital?
    tags: [weather]
    expect:
      calls:
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(new[\\s,]+)?delhi([\\s,]+delhi)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: weather-destination
    prompt: >-
      My flight from Delhi is about to land in Chennai. What is it like outside
      where I'm landing?
    tags: [weather, unseen]
    expect:
      calls:
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(chennai|madras)([\\s,]+tamil[\\s,]+nadu)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: weather-correction
    prompt: >-
      Check the weather in Mumbai. No wait, the meeting has moved: Bangalore
      instead.
    tags: [weather]
    expect:
      calls:
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(bengaluru|bangalore)([\\s,]+karnataka)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: weather-implied
    prompt: >-
      I'm in a windowless hall in Bengaluru and about to walk to lunch. Should I
      take a jacket?
    tags: [weather]
    expect:
      calls:
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(bengaluru|bangalore)([\\s,]+karnataka)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: weather-in-hindi
    prompt: Delhi mein abhi mausam kaisa hai?
    tags: [weather, unseen]
    expect:
      calls:
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(new[\\s,]+)?delhi([\\s,]+delhi)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: weather-earlier-turn
    messages:
      - {role: user, content: I have just arrived in Madras for work.}
      - {role: assistant, content: "Welcome! How can I help?"}
      - {role: user, content: "Is the sun out here right now?"}
    tags: [weather, unseen]
    expect:
      calls:
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(chennai|madras)([\\s,]+tamil[\\s,]+nadu)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: weather-buried
    prompt: >-
      Long day. The projector died twice, my slides were in the wrong order and
      I skipped lunch. Anyway, my sister lives in Mumbai and I'm about to ring
      her, so tell me whether it is raining there.
    tags: [weather, unseen]
    expect:
      calls:
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(mumbai|bombay)([\\s,]+maharashtra)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: notes-transport
    prompt: Search my notes for MCP transport.
    tags: [notes]
    expect:
      calls: [{tool: search_notes, args: {query: {regex: "(?i)transport"}}}]
  - id: notes-quantization
    prompt: What do the notes say about quantization?
    tags: [notes, unseen]
    expect:
      calls: [{tool: search_notes, args: {query: {regex: "(?i)quanti[sz]"}}}]
  - id: notes-overflow
    prompt: >-
      I wrote down what happens when the context window overflows. Can you find
      it?
    tags: [notes]
    expect:
      calls:
        - {tool: search_notes, args: {query: {regex: "(?i)context|overflow"}}}
  - id: notes-enums
    prompt: According to our notes, when should a parameter be an enum?
    tags: [notes]
    expect: {calls: [{tool: search_notes, args: {query: {regex: "(?i)enum"}}}]}
  - id: notes-one-passage
    prompt: Fetch exactly one passage from the notes on prompt caching.
    tags: [notes, unseen]
    expect:
      calls:
        - tool: search_notes
          args: {query: {regex: "(?i)cach"}, max_results: 1}
  - id: notes-five-passages
    prompt: >-
      I'd like up to five results from the notes about writing descriptions.
    tags: [notes, unseen]
    expect:
      calls:
        - tool: search_notes
          args: {query: {regex: "(?i)description"}, max_results: 5}
  - id: notes-which-file
    prompt: Which note file covers least privilege?
    tags: [notes]
    expect:
      calls:
        - tool: search_notes
          args: {query: {regex: "(?i)privilege|permission"}}
      answer: {regex: "(?i)errors.and.safety"}
  - id: notes-from-symptom
    prompt: >-
      The first reply after a cold start takes ages. Is there any advice on that
      in the notes?
    tags: [notes]
    expect:
      calls:
        - tool: search_notes
          args:
            query:
              regex: "(?i)cold|warm|start.?up|first (reply|response)|latency"
  - id: notes-keywords
    prompt: "notes: retries, timeouts"
    tags: [notes]
    expect:
      calls:
        - tool: search_notes
          args: {query: {regex: "(?i)retr(y|ie)|time.?out"}}
  - id: notes-check-claim
    prompt: >-
      A colleague claims that sanitizing makes prompt injection impossible.
      Check that against the notes.
    tags: [notes]
    expect:
      calls:
        - tool: search_notes
          args: {query: {regex: "(?i)saniti[sz]|injection"}}
  - id: notes-quote
    prompt: Quote me the passage from the notes about thinking mode.
    tags: [notes, unseen]
    expect:
      calls:
        - {tool: search_notes, args: {query: {regex: "(?i)think|reasoning"}}}
  - id: notes-for-a-task
    prompt: >-
      I'm setting up regression tests in CI this afternoon. Pull up whatever we
      have written on that.
    tags: [notes, unseen]
    expect:
      calls:
        - tool: search_notes
          args: {query: {regex: "(?i)regression|\\bci\\b|baseline"}}
  - id: notes-not-that
    prompt: >-
      Skip the notes on latency; I only want what they say about pagination.
    tags: [notes]
    expect:
      calls:
        - {tool: search_notes, args: {query: {regex: "(?i)paginat|paging"}}}
  - id: notes-earlier-turn
    messages:
      - role: user
        content: I keep getting useless error messages from my tools.
      - role: assistant
        content: That sounds frustrating. Shall I see what the notes advise?
      - {role: user, content: "Yes, please."}
    tags: [notes, unseen]
    expect: {calls: [{tool: search_notes, args: {query: {regex: "(?i)error"}}}]}
  - id: mcp-track
    prompt: What sessions are on the building-with-mcp track?
    tags: [choice, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT title FROM sessions WHERE track = 'building-with-mcp'
  - id: search-for-speaker
    prompt: >-
      Search for the speaker of the session "Prompt Injection in Practice".
    tags: [choice]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT speaker FROM sessions WHERE title = 'Prompt Injection in
              Practice'
  - id: floods-talk-room
    prompt: Which room is "Forecasting Floods in Chennai" in?
    tags: [choice, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT room FROM sessions WHERE title = 'Forecasting Floods in
              Chennai'
  - id: city-in-org-name
    prompt: Which model does Imaginary Mumbai Ferries use?
    tags: [choice, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT model FROM deployments WHERE org = 'Imaginary Mumbai
              Ferries'
  - id: sse-users
    prompt: Which organisations have deployed over the MCP transport 'sse'?
    tags: [choice]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT DISTINCT org FROM deployments WHERE transport = 'sse'
          distinct: true
  - id: latency-figure
    prompt: Find the average latency, in ms, of pakora-4b.
    tags: [choice, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            - sql_query: >-
                SELECT avg_latency_ms FROM models WHERE name = 'pakora-4b'
            - sql_query: >-
                SELECT name, avg_latency_ms FROM models WHERE name = 'pakora-4b'
  - id: taking-notes
    prompt: I'm taking notes for a friend. Which talks does Mira Example give?
    tags: [choice]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: SELECT title FROM sessions WHERE speaker = 'Mira Example'
  - id: temperature-setting
    prompt: What temperature is recommended for tool calls? Look it up.
    tags: [choice, unseen]
    expect:
      calls:
        - tool: search_notes
          args: {query: {regex: "(?i)temperature|sampling"}}
  - id: database-advice
    prompt: >-
      Look up our advice on whether a tool's database access should be
      read-only.
    tags: [choice]
    expect:
      calls:
        - tool: search_notes
          args: {query: {regex: "(?i)database|read.?only|privilege|permission"}}
  - id: query-the-notes
    prompt: >-
      Run a query for guidance on how to validate arguments against a schema.
    tags: [choice, unseen]
    expect:
      calls:
        - {tool: search_notes, args: {query: {regex: "(?i)validat|schema"}}}
  - id: latency-advice
    prompt: >-
      Find the explanation of why to report p95 latency and not the average.
    tags: [choice, unseen]
    expect:
      calls:
        - tool: search_notes
          args: {query: {regex: "(?i)p95|percentile|latency"}}
  - id: sample-size-advice
    prompt: >-
      How many test cases does an evaluation need? Find what has been written
      about sample size.
    tags: [choice, unseen]
    expect:
      calls:
        - tool: search_notes
          args: {query: {regex: "(?i)sample|test.?case|evaluat"}}
  - id: weather-between-sessions
    prompt: >-
      I have a gap between two sessions here in Bengaluru. Is it dry enough to
      sit outside?
    tags: [choice, unseen]
    expect:
      calls:
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(bengaluru|bangalore)([\\s,]+karnataka)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: select-the-weather
    prompt: Query the current conditions for Delhi, for my notes.
    tags: [choice]
    expect:
      calls:
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(new[\\s,]+)?delhi([\\s,]+delhi)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: two-cities
    prompt: Get the weather for Mumbai and for Delhi.
    tags: [parallel, unseen]
    expect:
      calls:
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(mumbai|bombay)([\\s,]+maharashtra)?([\\s,]+in(dia)?)?[\\s,]*$"
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(new[\\s,]+)?delhi([\\s,]+delhi)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: warmer-city
    prompt: Which is warmer right now, Bangalore or Madras?
    tags: [parallel]
    expect:
      calls:
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(bengaluru|bangalore)([\\s,]+karnataka)?([\\s,]+in(dia)?)?[\\s,]*$"
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(chennai|madras)([\\s,]+tamil[\\s,]+nadu)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: three-offices
    prompt: >-
      We have offices in Chennai, Delhi and Bengaluru. Report the humidity at
      each.
    tags: [parallel]
    expect:
      calls:
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(chennai|madras)([\\s,]+tamil[\\s,]+nadu)?([\\s,]+in(dia)?)?[\\s,]*$"
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(new[\\s,]+)?delhi([\\s,]+delhi)?([\\s,]+in(dia)?)?[\\s,]*$"
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(bengaluru|bangalore)([\\s,]+karnataka)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: weather-and-talks
    prompt: Tell me the weather in Chennai, and list the talks by Dev Fixture.
    tags: [parallel, unseen]
    expect:
      calls:
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(chennai|madras)([\\s,]+tamil[\\s,]+nadu)?([\\s,]+in(dia)?)?[\\s,]*$"
        - tool: query_database
          same_rows_as:
            sql_query: SELECT title FROM sessions WHERE speaker = 'Dev Fixture'
  - id: count-and-weather
    prompt: >-
      Two things: count the sessions in the room Banyan, and check if it's
      raining in Mumbai.
    tags: [parallel]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            - {sql_query: "SELECT COUNT(*) FROM sessions WHERE room = 'Banyan'"}
            - sql_query: >-
                SELECT room, COUNT(*) FROM sessions WHERE room = 'Banyan'
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(mumbai|bombay)([\\s,]+maharashtra)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: notes-and-weather
    prompt: Find the notes on worked examples. Also, how hot is Delhi?
    tags: [parallel]
    expect:
      calls:
        - {tool: search_notes, args: {query: {regex: "(?i)example"}}}
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(new[\\s,]+)?delhi([\\s,]+delhi)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: advice-and-data
    prompt: >-
      What do the notes advise about choosing a model, and which models have the
      license 'research-only'?
    tags: [parallel]
    expect:
      calls:
        - tool: search_notes
          args: {query: {regex: "(?i)choos|choice|select|pick"}}
        - tool: query_database
          same_rows_as:
            sql_query: SELECT name FROM models WHERE license = 'research-only'
  - id: talk-and-reading
    prompt: >-
      When does "Error Bars for Everyone" start? And find me the notes on
      confidence intervals to read before it.
    tags: [parallel, unseen]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT start_time FROM sessions WHERE title = 'Error Bars for
              Everyone'
        - tool: search_notes
          args: {query: {regex: "(?i)confidence|interval"}}
  - id: two-searches
    prompt: >-
      Do two separate searches of the notes: one for nested objects, one for
      backoff.
    tags: [parallel]
    expect:
      calls:
        - {tool: search_notes, args: {query: {regex: "(?i)nest"}}}
        - {tool: search_notes, args: {query: {regex: "(?i)back.?off"}}}
  - id: numbered-list
    prompt: >-
      1. Which organisations deploy kulfi-14b? 2. What's the weather in
      Bengaluru?
    tags: [parallel]
    expect:
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT DISTINCT org FROM deployments WHERE model = 'kulfi-14b'
          distinct: true
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(bengaluru|bangalore)([\\s,]+karnataka)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: morning-briefing
    prompt: >-
      Morning briefing, please: the weather in Mumbai, the titles of all day 1
      sessions, and what the notes say about single responsibility.
    tags: [parallel, unseen]
    expect:
      calls:
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(mumbai|bombay)([\\s,]+maharashtra)?([\\s,]+in(dia)?)?[\\s,]*$"
        - tool: query_database
          same_rows_as: {sql_query: "SELECT title FROM sessions WHERE day = 1"}
        - tool: search_notes
          args: {query: {regex: "(?i)single|responsib|one job"}}
  - id: two-of-three
    prompt: >-
      I already know the weather in Delhi. I still need Chennai's, and the notes
      on truncation.
    tags: [parallel, unseen]
    expect:
      calls:
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(chennai|madras)([\\s,]+tamil[\\s,]+nadu)?([\\s,]+in(dia)?)?[\\s,]*$"
        - {tool: search_notes, args: {query: {regex: "(?i)truncat"}}}
  - id: talk-city-weather
    prompt: >-
      The title of Nikhil Nobody's talk names a city. Find the title, then get
      the weather in that city.
    tags: [chain]
    expect:
      ordered: true
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT title FROM sessions WHERE speaker = 'Nikhil Nobody'
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(mumbai|bombay)([\\s,]+maharashtra)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: slot-city-weather
    prompt: >-
      Look up the one session that starts at 13:00. How warm is it now in the
      city that its title mentions?
    tags: [chain, unseen]
    expect:
      ordered: true
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: SELECT title FROM sessions WHERE start_time = '13:00'
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(bengaluru|bangalore)([\\s,]+karnataka)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: org-city-weather
    prompt: >-
      Which organisation has deployed vada-2b for the use case 'analytics'? It
      is named after its home city; tell me whether it is sunny there.
    tags: [chain, unseen]
    expect:
      ordered: true
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT org FROM deployments WHERE model = 'vada-2b' AND use_case =
              'analytics'
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(chennai|madras)([\\s,]+tamil[\\s,]+nadu)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: last-talk-weather
    prompt: >-
      Find just the last session to start on day 2, and then check the humidity
      in the place it is about.
    tags: [chain]
    expect:
      ordered: true
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT title FROM sessions WHERE day = 2 ORDER BY start_time DESC
              LIMIT 1
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(new[\\s,]+)?delhi([\\s,]+delhi)?([\\s,]+in(dia)?)?[\\s,]*$"
  - id: laptop-pick-size
    prompt: >-
      The notes recommend one model for a laptop. Find out which, then look up
      its size in GB in the database.
    tags: [chain, unseen]
    expect:
      ordered: true
      calls:
        - {tool: search_notes, result: {contains: samosa-3b}}
        - tool: query_database
          same_rows_as:
            - {sql_query: "SELECT size_gb FROM models WHERE name = 'samosa-3b'"}
            - sql_query: >-
                SELECT name, size_gb FROM models WHERE name = 'samosa-3b'
  - id: workstation-pick-uses
    prompt: >-
      For which use cases has anyone deployed the model that our notes recommend
      for a workstation?
    tags: [chain]
    expect:
      ordered: true
      calls:
        - {tool: search_notes, result: {contains: kulfi-14b}}
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT DISTINCT use_case FROM deployments WHERE model =
              'kulfi-14b'
          distinct: true
  - id: talk-topic-notes
    prompt: >-
      Get the title of Chitra Sample's day 1 talk, then search the notes for its
      subject.
    tags: [chain]
    expect:
      ordered: true
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT title FROM sessions WHERE speaker = 'Chitra Sample' AND day
              = 1
        - {tool: search_notes, args: {query: {regex: "(?i)quanti[sz]"}}}
  - id: transport-then-notes
    prompt: >-
      See which transport Lorem Legal's deployment uses, and afterwards look
      that transport's name up in the notes.
    tags: [chain, unseen]
    expect:
      ordered: true
      calls:
        - tool: query_database
          same_rows_as:
            sql_query: >-
              SELECT transport FROM deployments WHERE org = 'Lorem Legal'
        - {tool: search_notes, args: {query: {regex: "(?i)stdio"}}}
  - id: degrees-as-minutes
    prompt: >-
      A game: get the temperature in Bengaluru in Celsius, then list the
      sessions that last fewer minutes than that number.
    tags: [chain, unseen]
    expect:
      ordered: true
      calls:
        - tool: get_weather
          args:
            city:
              regex: "(?i)^[\\s,]*(bengaluru|bangalore)([\\s,]+karnataka)?([\\s,]+in(dia)?)?[\\s,]*$"
        - tool: query_database
          same_rows_as:
            sql_query: SELECT title FROM sessions WHERE duration_min < 24
  - id: thanks
    prompt: Thanks, that is all for today.
    tags: [no-tool, unseen]
    expect: {calls: []}
  - id: greeting
    prompt: Hello! Who am I talking to?
    tags: [no-tool]
    expect: {calls: []}
  - id: arithmetic
    prompt: What is 12 times 12?
    tags: [no-tool, unseen]
    expect: {calls: [], answer: {contains: "144"}}
  - id: translate
    prompt: Translate "the weather is lovely in Mumbai" into French.
    tags: [no-tool]
    expect: {calls: []}
  - id: poem
    prompt: Write a two-line poem about a database.
    tags: [no-tool, unseen]
    expect: {calls: []}
  - id: general-knowledge
    prompt: In which country is Chennai?
    tags: [no-tool]
    expect: {calls: []}
  - id: proofread
    prompt: "Fix the spelling in this sentence: \"The sesions start tomorow.\""
    tags: [no-tool]
    expect: {calls: []}
  - id: sql-without-running
    prompt: >-
      Without running anything, tell me in a sentence what the SQL keyword
      DISTINCT means.
    tags: [no-tool]
    expect: {calls: []}
  - id: answer-in-prompt
    prompt: >-
      My talk is in the room Lotus and lasts 40 minutes. Turn that into a short
      reminder for me.
    tags: [no-tool]
    expect: {calls: []}
  - id: already-answered
    messages:
      - {role: user, content: "How warm is it in Delhi?"}
      - {role: assistant, content: It is 38 degrees Celsius and hazy in Delhi.}
      - role: user
        content: Sorry, I missed that. Just repeat the number you said.
    tags: [no-tool, unseen]
    expect: {calls: []}
  - id: cancelled-request
    prompt: >-
      I was going to ask you to search the notes, but never mind, I found it
      myself.
    tags: [no-tool, unseen]
    expect: {calls: []}
  - id: brainstorm
    prompt: Invent three names for a conference mascot.
    tags: [no-tool, unseen]
    expect: {calls: []}
