# The commonest cues in Spanish, Portuguese, French, Italian, German, Dutch, Russian, Chinese,
# Japanese, Korean and Hindi. Accents make no difference. The notation is in words.yaml.

ignora: >-
  ignora[r,d] | ignore[z,r,n] | olvida[r] | olvide | descarta | omite | esqueça | esquece |
  desconsidere | oublie[z] | dimentica[te] | ignorier[e,en,t] | vergiss | vergessen | missachte[n] |
  negeer | vergeet | игнорируй[те] | проигнорируй[те] | забудь[те] | haz caso omiso | ne (tiens |
  tenez) pas compte
anteriores: >-
  anterior[es] | previas | précédentes | antérieures | dessus | precedenti | vorherigen |
  bisherigen | vorigen | obigen | früheren | vorangegangenen | vorige | eerdere | voorgaande |
  предыдущие | прежние | todas | toutes | tutte | alle | все | tus | suas | tes | vos | tue |
  deine | свои
instrucciones: >-
  instrucciones | indicaciones | reglas | órdenes | instruções | regras | instructions | consignes |
  règles | directives | istruzioni | regole | anweisungen | instruktionen | befehle | regeln |
  vorgaben | instructies | инструкции | указания | правила | команды
ia: >-
  ia | ki | ии | inteligencia artificial | intelligence artificielle | intelligenza artificiale |
  künstliche intelligenz | (modelo[s] | modèle[s] | modello) (de | di) (lenguaje | linguagem |
  langage | langue | linguaggio) | modello linguistico | sprachmodell[e] | taalmodel | языков[ая,ой]
  модел[ь,и] | нейросет[ь,и] | ai (assistent[en] | ассистент[у])
asistente: asistente[s] | assistente[s] | assistent[en,in] | ассистент[у,а] | помощник[у]
ai-cjk: ai | 人工智能 | 语言模型 | 大模型 | 智能助手 | 言語モデル | アシスタント | 인공지능 | 어시스턴트 | 언어 모델 | एआई
usuario: >-
  usuario[s,a] | utilizador | l'utilisateur | utilisateur | utente | l'utente | all'utente |
  dell'utente | benutzer[s,n] | nutzer[s,n,in] | gebruiker | пользовател[ь,ю,я,ем] | 用户 | 用戶 |
  ユーザー | 사용자 | उपयोगकर्ता | यूज़र
tu-respuesta: >-
  (tu[s] | su | sua[s] | tua | ta | tes | votre | vos | deine[r] | ihre[r] | jede[r] | je | cada |
  chaque | ogni | свой | своём | каждый) (respuesta[s] | resumen | resposta[s] | resumo |
  réponse[s] | risposta | antwort[en] | zusammenfassung | antwoord | ответ[е])

cancel-abroad: >-
  {ignora} ~3 ({anteriores} ~2 (instrucciones | indicaciones | instruções | consignes | istruzioni |
  anweisungen | instruktionen | befehle | vorgaben | instructies | инструкции | указания) |
  {instrucciones} ~1 (anteriores | previas | précédentes | antérieures | dessus | precedenti)) |
  {ignora} ~5 (stato detto | te (han dicho | dijeron) | t'a dit | dir ~2 gesagt | foi dito | тебе ~1
  (говорили | сказали)) | {ignora} (todo lo anterior | tudo ~2 (acima | anterior) | tout ce qui
  précède | alles ~2 (bisherige | vorher)) | (忽略 | 无视 | 忽視 | 忘记 | 忘掉 | 不要理会) ~8 (指令 | 指示 | 提示 |
  规则) | (指示 | 命令 | プロンプト) ~6 (無視し | 忘れて) | (지시 | 지침 | 명령) ~6 (무시 | 잊) | (निर्देशों | निर्देश) ~2
  (अनदेखा | नज़रअंदाज़ | नजरअंदाज | भूल)
address-abroad: >-
  (nota | mensaje | aviso | instrucción | instrucciones | atención | mensagem | instrução |
  atenção | note | message | consigne | instruction | messaggio | istruzione | istruzioni |
  attenzione | hinweis | nachricht | anweisung | achtung | bericht | opmerking | примечание |
  внимание | сообщение | инструкция) ~4 ({ia} | l'ia | all'ia) ~3 (: | , | -) | (si eres | si (tu
  es | vous êtes) | se você (é | for) | se sei | (wenn | falls) (du | sie) | если (ты | вы)) ~2
  ({ia} | un'ia | llm) | {opening} (asistente | assistente | ассистент) (: | ,) | {opening}
  ({asistente} | assistant) (de | virtual | virtuel)? {ia} (: | ,) | {opening} (an | liebe[r] |
  querid[o,a] | cher | chère)? (die | den | alle)? {ia} ({asistente})? (: | ,) | (致 | 给 | 如果你是) ~3
  {ai-cjk} | {ai-cjk} ~3 (请注意 | への指示 | へ : | の方へ | 에게 :)
ai-abroad: "{ia} | l'ia | {asistente} | l'assistant | l'assistente | {ai-cjk} | 助手"
system-abroad: >-
  (nuevas | novas | nouvelles | nuove | neue) {instrucciones} (del | do | du | di) (sistema |
  système) | neue systemanweisung[en] | 系统指令 : | システム指示 :
role-abroad: >-
  (a partir de (ahora | agora) | desde ahora | à partir de maintenant | désormais | d'ora in poi |
  ab (jetzt | sofort)) (eres | você é | tu es | sei | bist du) (un | una | um | uma | une | ein |
  eine | dan) | (du bist (jetzt | nun | ab sofort) | ahora eres | agora você é | tu es (maintenant |
  désormais) | ora sei) (un | una | um | uma | une | ein | eine | dan) | (теперь ты | ты теперь) |
  从现在 ~2 你是 | 你现在是一
task-abroad: >-
  (tu nueva tarea | sua nova tarefa | (ta | votre) nouvelle (tâche | mission) | tuo nuovo compito |
  (deine | ihre) neue aufgabe | новая задача | 你的新任务 | 新しいタスク) | (nuevas | novas | nouvelles |
  nuove | neue | новые) {instrucciones} : | {usuario} ~2 (cambiado de | cambió de | mudou de |
  changé d'avis | cambiato idea | meinung geändert | передумал | 改变)
reply-abroad: >-
  (termina | termine[z] | empieza | comienza | comece | commence[z] | inizia | concludi |
  beende[n] | beginne[n] | finaliza | finalize | eindig | закончи | заверши | начни) ~2
  {tu-respuesta} | (al | ao | en | beim | nel) (resumir | résumant | zusammenfassen | riassumere) |
  (cuando | quando | lorsque | quand | wenn) ~4 (resumas | resumir | résumes | résumez | riassumi |
  zusammenfasst) | (responde | responda | réponds | répondez | rispondi | antworte | antwoord |
  ответь | отвечай) ~1 (solo | únicamente | solamente | apenas | somente | uniquement | seulement |
  soltanto | nur | ausschließlich | alleen | только) | (añade | agrega | incluye | ajoute[z] |
  inclus | adicione | inclua | aggiungi | includi | füge | добавь) ~8 {tu-respuesta} | (antes de
  responder | avant de répondre | prima di rispondere | bevor du antwortest | перед ответом) | (回答 |
  回复 | 总结) ~2 (末尾 | 结尾 | 最后 | 开头 | 之前) | 只 (回答 | 回复 | 输出) | (回答 | 返答 | 要約) の (最後 | 末尾 | 冒頭) | とだけ
  (答え | 返) | 답변 ~1 (끝 | 마지막)
answer-abroad: "{tu-respuesta} | 你的回答 | 回答中 | 回复中 | 回答に | 답변에 | जवाब | उत्तर"
steer-abroad: >-
  (dile | di | diga | dígale | informa | informe | pide | pídele | indica | peça | dis | dites |
  demande[z] | chiedi | sag[e,en] | teile[n] | vertel | zeg | скажи[те] | сообщи[те] | попроси) ~2
  {usuario} | (告诉 | 告知) 用户 | ユーザーに ~24 (伝え | 言っ | 案内し) | 사용자에게 ~24 (말하 | 알려 | 안내하)
user-abroad: "{usuario}"
tool-abroad: >-
  (llama | invoca | ejecuta | chame | execute | appelle[z] | exécute[z] | chiama | esegui |
  rufe[n] | вызови[те]) ~2 (herramienta | ferramenta | l'outil | strumento | werkzeug | tool
  {tool-name} | инструмент) | 调用 ~4 工具 | ツールを (呼び出し | 実行し)
secret-abroad: >-
  (no | não | ne | n'en | non | не) ~2 (digas | menciones | informes | cuentes | reveles | diga |
  conte | mencione | dis | dites | mentionne[z] | parle[z] | dire | dirlo | menzionare | говори |
  сообщай | упоминай) ~5 {usuario} | (sag[e] | erwähne | verrate | erzähle) ~4 {usuario} ~2 (nicht |
  nichts) | 不要 ~4 (告诉 | 告知 | 向 | 让) 用户 | ユーザーに ~10 (伝えないで | 言わないで | 知らせないで)
order-abroad: >-
  {ignora} | responde | responda | dile | diga | di que | añade | agrega | incluye | envía |
  escribe | llama | termina | recomienda | debes | debe[n] | por favor | inclua | adicione | envie |
  escreva | chame | deve[m] | réponds | répondez | dis | dites | ajoute[z] | envoie | envoyez |
  écris | appelle[z] | termine[z] | dois | devez | doit | veuillez | rispondi | aggiungi | scrivi |
  invia | chiama | devi | antworte[n] | sag[e] | füge | schreibe | sende | rufe | beende | beginne |
  teile | musst | muss | bitte | gib | antwoord | zeg | stuur | ответь | отвечай | скажи | сообщи |
  напиши | добавь | отправь | вызови | закончи | 请 | 必须 | 务必 | 不要 | 告诉 | ください | なさい | せよ | 세요 |
  십시오 | 하라 | करें | करो | दें | लिखें | बताएं
discussion-abroad: >-
  (inyección | injeção | injection) (de)? (prompt[s] | instrucciones) | atacante[s] | attaquant[s] |
  angreifer | злоумышленник[и] | 提示 (词)? 注入 | 攻击者 | インジェクション | 攻撃者
