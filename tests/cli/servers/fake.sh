# An MCP server over stdio that misbehaves on request. It works in the current folder.
#   PROTOCOL  a version for `initialize`, `current` for none, or `touchy` to exit on the probe
#   LIST      `paged`, `endless`, or `file` for the tools in tools.json
#   NOISE     set: it chatters on stdout
# It notes each start in `starts` and each call in `calls`. Where there is a FIFO `alive`, it and a
# grandchild that ignores SIGTERM hold it open.

if [ -p alive ]; then
    exec 3>alive
    (trap '' TERM; exec sleep 120) >/dev/null 2>&1 &
fi
echo started >>starts

reply() { printf '{"jsonrpc":"2.0","id":%s,%s}\n' "$id" "$1"; }
result() { reply "\"result\":{$current$1}"; }
text() { result "\"content\":[{\"type\":\"text\",\"text\":\"$1\"}]"; }
tool() {
    printf '{"name":"%s","description":"A tool.","inputSchema":%s,"annotations":{"readOnlyHint":%s}}' \
        "$1" "$2" "$3"
}

named='{"type":"object","properties":{"name":{"type":"string"}}}'
placed='{"type":"object","properties":{"at":{"$ref":"#/$defs/point"}},"$defs":{"point":{"type":"object","properties":{"x":{"type":"integer"}},"required":["x"]}}}'
first=$(tool notes.read "$named" true),$(tool plot "$placed" true)
rest=$(tool delete "$named" false)
info='"capabilities":{"tools":{}},"serverInfo":{"name":"fake","version":"1"}'
current=
[ "$PROTOCOL" = current ] && current='"resultType":"complete","ttlMs":0,"cacheScope":"private",'

while IFS= read -r line; do
    id=${line#*\"id\":}
    id=${id%%[,\}]*}
    [ "$NOISE" ] && printf '%s\n' 'Listening...' '' '{"level":"info"}' '[1]'
    case $PROTOCOL:$LIST:$line in
    current:*'"server/discover"'*) result "\"supportedVersions\":[\"2026-07-28\"],$info" ;;
    touchy:*'"server/discover"'*) exit 1 ;;
    *'"server/discover"'* | current:*'"initialize"'*)
        reply '"error":{"code":-32601,"message":"Method not found"}' ;;
    2*'"initialize"'*) result "\"protocolVersion\":\"$PROTOCOL\",$info" ;;
    *'"initialize"'*) result "\"protocolVersion\":\"2025-06-18\",$info" ;;
    *:endless:*'"tools/list"'*) result "\"tools\":[],\"nextCursor\":\"page-$id\"" ;;
    *:paged:*'"cursor":""'*) result '"tools":[],"nextCursor":"last"' ;;
    *:paged:*'"cursor":"last"'*) result "\"tools\":[$rest]" ;;
    *:paged:*'"tools/list"'*) result "\"tools\":[$first],\"nextCursor\":\"\"" ;;
    *:file:*'"tools/list"'*) result "\"tools\":$(cat tools.json)" ;;
    *'"tools/list"'*) result "\"tools\":[$first,$rest]" ;;
    *'"tools/call"'*)
        name=${line##*\"name\":\"}
        name=${name%%\"*}
        echo "$name" >>calls
        case $line in *'"name":"delete"'*)
            [ -e "deleted-$name" ] && name=gone || : >"deleted-$name" ;;
        esac
        [ -e down ] && name=$(cat down)
        case $name in
        file) result "$(cat result.json)" ;;
        quit) text bye; exit ;;
        internal) reply '"error":{"code":-32603,"message":"no database"}' ;;
        refused) result '"isError":true,"content":[{"type":"text","text":"no database"}]' ;;
        then-*) echo "${name#then-}" >down; text ok ;;
        hang) echo "stuck on a lock" >&2; : >hanging; sleep 120 ;;
        die) printf 'panic: \033[2Jout of memory %s\n' "$API_KEY" >&2; exit 7 ;;
        gone) reply '"error":{"code":-32000,"message":"already deleted"}' ;;
        structured) result '"content":[],"structuredContent":{"total":42}' ;;
        env) text "key=$API_KEY region=$REGION other=$OTHER args=$*" ;;
        long) text "$(printf '%0500d' 0)end" ;;
        *) text "did $name" ;;
        esac ;;
    esac
done
