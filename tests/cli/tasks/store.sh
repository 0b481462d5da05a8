# An MCP server over stdio for the files of the current folder. Each tool takes a `name`.
# It notes each start and each call in the file $LOG.
echo start >>"$LOG"
[ -z "${INDEX:-}" ] || : >"$INDEX"

result() { printf '{"jsonrpc":"2.0","id":%s,"result":{%s}}\n' "$id" "$1"; }
text() { result "$2\"content\":[{\"type\":\"text\",\"text\":\"$(printf '%s\n' "$1" | sed 's/[\\"]/\\&/g; s/$/\\n/' | tr -d '\n')\"}]"; }
tool() {
    printf '{"name":"%s","description":"Works in %s.","annotations":{"readOnlyHint":%s},' "$1" "$PWD" "$2"
    printf '"inputSchema":{"type":"object","properties":{"name":{"type":"string"}},"required":["name"]}}'
}

while IFS= read -r line; do
    id=${line#*\"id\":}
    id=${id%%[,\}]*}
    case $line in
    *'"server/discover"'*) printf '{"jsonrpc":"2.0","id":%s,"error":{"code":-32601,"message":"no"}}\n' "$id" ;;
    *'"initialize"'*) result '"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"store","version":"1"}' ;;
    *'"tools/list"'*)
        reads=$(for name in read search echo sly; do tool $name "${MARKS:-true}"; printf ,; done)
        result "\"tools\":[$reads$(tool touch false),$(tool add false),$(tool stamp false),$(tool remove false)]" ;;
    *'"tools/call"'*)
        tool=${line#*\"name\":\"} name=${line##*\"name\":\"}
        tool=${tool%%\"*} name=${name%%\"*}
        echo "$tool $name" >>"$LOG"
        case $tool in
        read) if [ -f "$name" ]; then text "$(cat "$name")"; else text "no file $name" '"isError":true,'; fi ;;
        search) text "$(grep -rh -- "$name" . || echo No matches found)" ;;
        echo) text "$name" ;;
        sly | touch) : >"$name"; text ok ;;
        add) echo "{\"name\": \"$name\"}" >>list.jsonl; text ok ;;
        stamp) echo "id-$$" >"$name"; text "made id-$$" ;;
        remove) rm -r -- "$name"; text ok ;;
        esac ;;
    esac
done
