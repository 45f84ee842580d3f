package vocabulary

// This file is the table. Each row is a meaning, with the terms that have it; a term may be in several rows. English comes first.
// Where reviews use them, there follow Spanish, Portuguese, French, Italian, German, Dutch, Polish, Turkish, Indonesian,
// Vietnamese, Russian, Chinese, Japanese and Korean.

// Severities, and the words that may be beside one in a label.
var (
	Blocker = row(`blocker, blockers, blocking, critical, criticals, high, highest, very high, error, must fix, must be fixed, must address, must have, must haves, p0, p1,
		priority 0, priority 1, fatal, severe, showstopper, showstoppers, urgent, fix before merge, fix before merging, fix before ship,
		required changes, required fixes, required before merge, required before merging, blocks merge, merge blocking,
		crítico, crítica, críticos, críticas, bloqueante, bloqueantes, bloqueador, bloqueadores, alta, alto, altas, altos, grave, graves,
		critique, critiques, bloquant, bloquante, bloquants, bloquantes, haute, élevé, élevée, critici, critiche, bloccante, bloccanti,
		kritisch, kritische, kritischer, kritisches, blockierend, hoch, hohe, schwerwiegend, schwerwiegende, kritiek, kritieke, hoog,
		krytyczny, krytyczne, wysoki, kritik, yüksek, kritis, tinggi, nghiêm trọng,
		критично, критичные, критичная, критичный, критические, критическая, критический, критическое, блокер, блокеры, блокирующие, высокий, высокая,
		严重, 嚴重, 致命, 阻塞, 阻断, 阻斷, 必须修复, 必须修改, 必須修復, 必須修正, 紧急, 高危, 高,
		重大, 致命的, 緊急, クリティカル, ブロッカー, 要修正, 修正必須, 必須, 심각, 심각한, 치명, 치명적, 치명적인, 긴급, 필수 수정, 높음, 높은`)
	Major = row(`major, majors, important, medium, med, moderate, warning, warnings, warn, should fix, should be fixed, should address, p2, priority 2, significant,
		importante, importantes, media, medio, medias, medios, moderado, moderada, moderados, mayor, mayores, advertencia, advertencias, aviso, avisos,
		majeur, majeure, majeurs, importants, moyen, moyenne, moyens, avertissement, avertissements, importanti,
		wichtig, wichtige, mittel, mittlere, warnung, warnungen, belangrijk, gemiddeld, ważne, średni, önemli, orta, penting, sedang, quan trọng, trung bình,
		важно, важные, важное, средний, средняя, средние, существенные, предупреждение, предупреждения,
		重要, 主要, 中等, 中危, 中, 一般, 警告, 应该修复, 应当修复, 建议修复, 中程度, 중요, 중요한, 중간, 보통, 경고`)
	Minor = row(`minor, minors, low, lowest, note, non blocking, not blocking, neither blocking, none blocking, non blocker, non blockers, non critical, p3, priority 3,
		menor, menores, baja, bajo, bajas, bajos, baixa, baixo, baixas, baixos, leve, leves, no bloqueante, no bloqueantes, não bloqueante, não bloqueantes,
		mineur, mineure, mineurs, mineures, faible, basse, non bloquant, non bloquants, minore, minori, bassa, basso,
		niedrig, niedrige, gering, geringe, kleinere, nicht blockierend, laag, niski, drobne, düşük, rendah, thấp,
		низкий, низкая, низкие, незначительные, незначительное, мелкие, некритичные, минорные,
		次要, 轻微, 輕微, 低危, 低, 非阻塞, 不阻塞, 軽微, 낮음, 낮은, 경미, 경미한, 사소한,
		kritik değil, kritik olmayan`)
	Suggestion = row(`suggestion, suggestions, nit, nits, nitpick, nitpicks, optional, trivial, info, informational, none, nice to have, nice to fix, cosmetic, imo, fyi, observation,
		sugerencia, sugerencias, sugestão, sugestões, opcional, opcionales, opcionais, optionnel, facultatif, suggerimento, suggerimenti,
		vorschlag, vorschläge, suggestie, suggesties, sugestie, öneri, öneriler, saran, gợi ý, предложение, предложения,
		建议, 建議, 观察, 可选, 提示, 提案, 任意, 제안`)
	// Blocking is a severity that objects even in a sentence.
	Blocking = row(`blocker, blockers, blocking, critical, showstopper, must fix, must be fixed, p0, p1,
		crítico, crítica, críticos, críticas, bloqueante, bloqueador, critique, bloquant, bloquante, bloccante, kritisch, kritische, kritischer, kritieke,
		krytyczny, критично, критичная, критическая, критический, критические, блокер,
		严重, 嚴重, 致命, 必须修复, 必須修復, 重大, 致命的, 修正必須, 심각한, 치명적,
		critico, critici, kritiek, blokkerend, blockierend, krytyczna, krytyczne, blokujący, kritik, engelleyici, kritis, nghiêm trọng`)
	// TagOnly is a severity that has everyday uses, so that it counts only as a finding's own tag.
	TagOnly = row(`error, note, none, observation, 观察`)
	// Everyday is a severity that also opens a remark inside a finding.
	Everyday = row(`important, warning, suggestion, optional, info, note, 建议, 提案`)
	// NoSeverity is a phrase that holds a severity's word and is about something else.
	NoSeverity = row(`high level, low level, critical path, critical paths, critical section, critical sections, critical flow, critical flows, security critical,
		performance critical, mission critical, safety critical, business critical, time critical, blocking call, blocking calls, blocking io, blocking i o,
		blocking read, blocking write, blocking queue, blocking the event loop, blocking the main thread, high confidence, medium confidence, low confidence,
		major version, minor version, 非常, 严重程度, 嚴重程度, 严重性, 严重度, 严重级别, 重要度, 重大度, 심각도, 중요도,
		mức độ nghiêm trọng`)
	// Problem is a word for one finding.
	Problem = row(`issue, finding, problem, bug, concern, defect, vulnerability, vuln, regression, blocker, objection, flaw, violation,
		problema, hallazgo, achado, problème, befund, проблема, замечание, ошибка, уязвимость,
		probleem, błąd, sorun, hata`)
	// Problems is a word for several.
	Problems = row(`issues, findings, problems, bugs, concerns, defects, vulnerabilities, regressions, blockers, objections, flaws, violations, weaknesses, risks,
		areas for improvement, areas of improvement, areas of concern,
		problemas, hallazgos, achados, vulnerabilidades, errores, erros, problèmes, constats, anomalies, problemi, probleme, befunde, fehler, mängel,
		problemen, bevindingen, problemy, błędy, sorunlar, bulgular, masalah, temuan, vấn đề,
		проблемы, проблем, замечания, замечаний, ошибки, ошибок, уязвимости, недостатки, баги,
		问题, 問題, 问题点, 問題点, 缺陷, 缺点, 漏洞, 指摘, 指摘事項, 懸念, 懸念点, 不具合, バグ, 脆弱性, 문제, 문제점, 이슈, 버그, 취약점, 발견 사항`)
	// Feedback is what a reviewer may say that it has none of.
	Feedback = row(`comments, feedback, remarks`)
	// Sought comes before findings that were only looked for.
	Sought = row(`for, of, any, against`)
	// Qualifier adds nothing to a severity in a label.
	Qualifier = row(`priority, severity, level, tier, badge, potential, possible, previous, prior, earlier, security, correctness, code, quality, style, performance, design, documentation,
		found, identified, fix, fixes, to, for, before, merge, merging, release, approval, ship, soon, and, or, other, item, items, things, that, you, the,
		improvement, improvements, comment, comments, changes, gaps, address, consider, new, remaining, open, outstanding, unresolved, additional, key, review,
		detailed, actionable, errors, observations, notes, recommendations, points, follow up, follow ups, total, list, by, block, blocks, top, main,
		a, few, some, couple, one, two, three, only, just, small, remarks, general, specific, further, polish, enhancement, enhancements,
		prioridad, prioridade, severidad, severidade, de, y, e, encontrados, encontradas, detectados, identificados, mejoras, melhorias, seguridad, segurança,
		priorité, points, et, à corriger, sécurité, priorità, priorität, punkte, und, gefundene, prioriteit, priorytet, öncelik, prioritas,
		приоритет, найденные, и, безопасности,
		优先级, 優先級, 优先, 级别, 级, 风险, 的, 项, 个, 安全, 改进, 优化, 发现, 清单, 列表, 详细, 观察, 变更, 后续, 和, 与, 優先度, 優先, な, 事項, 点, 件, 改善, 修正, 대상, 우선순위, 사항, 개선, 건, 개, 보안`)
)

// The fields of a finding: keys in JSON, and labels and columns in markdown.
var (
	FileField = row(`file, path, file path, filename, relevant file, absolute file path, source file,
		archivo, fichero, arquivo, fichier, datei, bestand, plik, dosya, berkas, tệp, файл, 文件, 文件路径, 檔案, ファイル, 対象ファイル, 파일`)
	LocationField = row(`location, where, code location, files, locations, file line, affected file, affected files, related files, position,
		ubicación, archivos, localização, local, arquivos, emplacement, fichiers, posizione, ort, stelle, fundstelle, dateien, locatie, lokalizacja, konum, lokasi, vị trí,
		место, где, расположение, файлы, 位置, 涉及文件, 場所, 箇所, 該当箇所, 対象, 위치`)
	LineField = row(`line, lines, start line, line start, line range, line number, line numbers, line no, range, ln,
		línea, líneas, linha, linhas, ligne, lignes, riga, righe, zeile, zeilen, regel, linia, satır, baris, dòng,
		строка, строки, строке, строках, 行, 行号, 行號, 行番号, 라인, 줄, 행`)
	EndLineField  = row(`end line, line end`)
	SeverityField = row(`severity, level, sev, severity level, criticality, issue severity, finding severity,
		severidad, gravedad, severidade, gravidade, criticidade, sévérité, gravité, gravità, schweregrad, schwere, ernst, ważność, önem, tingkat keparahan, mức độ,
		серьёзность, серьезность, критичность, важность, уровень, 严重程度, 嚴重程度, 严重性, 严重度, 严重级别, 级别, 等级, 风险等级, 重要度, 重大度, 深刻度, 심각도, 중요도`)
	PriorityField = row(`priority, prioridad, prioridade, priorité, priorità, priorität, prioriteit, priorytet, öncelik, prioritas, приоритет, 优先级, 優先級, 優先度, 우선순위`)
	TitleField    = row(`title, summary, issue header, headline, título, titre, titolo, titel, заголовок, 标题, 標題, タイトル, 제목`)
	DetailField   = row(`detail, details, description, desc, body, message, msg, content, problem, issue, issue content, issue description, observation, failure scenario, exploit scenario, why it matters,
		why this matters, why, impact, reasoning, rationale, explanation, comment, finding, text, claim, concern, scenario, root cause, what, bug,
		problema, descripción, impacto, descrição, problème, descrizione, beschreibung, auswirkung, befund, beschrijving, opis, sorun, açıklama, masalah, deskripsi, vấn đề, mô tả,
		проблема, описание, замечание, 问题, 問題, 问题描述, 发现, 描述, 原因, 影响, 影響, 说明, 詳細, 内容, 問題点, 説明, 指摘, 理由, 문제, 문제점, 설명, 내용, 영향`)
	FixField = row(`recommended action, recommendation, suggestion, suggested fix, fix suggestion, fix, required fix, recommended fix, suggestion code, remediation, solution,
		how to fix, action, action required, mitigation,
		solución, recomendación, sugerencia, corrección, solução, recomendação, sugestão, correção, recommandation, soluzione, lösung, empfehlung, vorschlag,
		oplossing, rozwiązanie, çözüm, solusi, saran, giải pháp, решение, рекомендация, исправление,
		修复, 修复建议, 修复方案, 建议, 建議, 修改建议, 改进建议, 解决方案, 修正案, 修正方法, 対策, 推奨, 提案, 수정, 해결, 해결 방법, 권장, 제안`)
	QuoteField       = row(`quote, snippet, existing code, current code, anchor text`)
	EvidenceField    = row(`evidence, first evidence, evidencia, evidência, 证据`)
	RuleField        = row(`rule key, rule, rule id`)
	BriefField       = row(`brief ref, brief`)
	StatusField      = row(`status, state, resolution, disposition, outcome, verdict, estado, statut, статус, 状态, 狀態, 处置, 状態, ステータス, 상태`)
	BlockingField    = row(`blocking, is blocking, blocker, is blocker, blocks merge, must fix`)
	PreExistingField = row(`pre existing, pre existing issues, pre existing findings`)
	// OtherField belongs to a finding, and is not used.
	OtherField = row(`id, category, type, cwe, owasp, code, example, before, after, current, categoría, categoria, 类别, 分类, 类型`)
	// Measure can be high or low, and is no severity.
	Measure = row(`confidence, certainty, likelihood, probability, effort, coverage, complexity, risk, risk level, overall risk, quality, maintainability, readability,
		confianza, confiança, confiance, уверенность, 置信度, 信頼度, 신뢰도`)
)

// The fields of a review.
var (
	ListField    = row(`findings, issues, comments, confirmed, key issues to review, review issues, review findings, review comments, problems, violations, vulnerabilities, bugs`)
	VerdictField = row(`verdict, decision, overall correctness, ready to merge, ready for merge, ready for production, safe to merge, approved, mergeable,
		veredicto, veredito, decisión, decisão, décision, verdetto, urteil, entscheidung, вердикт, 判定, 裁定, 판정`)
	// LooseVerdictField may hold a verdict, or something else.
	LooseVerdictField = row(`recommendation, assessment, conclusion, overall, status, result, outcome, review, event, state, action, summary, gate, task quality,
		conclusión, conclusão, resultado, estado, recomendación, recomendação, parecer, résultat, statut, fazit, ergebnis, итог, вывод, заключение, статус, результат,
		结论, 結論, 审查结论, 评审结论, 审查结果, 结果, 結果, 状态, 总体评价, 総合評価, 総評, レビュー結果, 承認ステータス, 결론, 결과, 종합 평가`)
	// VerdictQualifier may come before a word for a verdict, and leaves it the review's own.
	VerdictQualifier   = row(`final, overall, my, review, reviewer, code, merge, pr, task, task quality, general, global, 最终, 最終, 总体, 総合, 审查, 최종`)
	HeadField          = row(`head, head sha, head commit, reviewed commit, resolved head`)
	FilesReviewedField = row(`files reviewed, reviewed files`)
	ErrorField         = row(`error, errors, run failure`)
	// PassedField objects when it is false.
	PassedField = row(`passed, pass, approved, approve, lgtm, ok, clean, mergeable, ready to merge, safe to merge, can merge, is approved`)
	// FailedField objects when it is true.
	FailedField = row(`failed, blocked, request changes, changes requested, needs changes, should block, has blockers, block merge, exit code`)
	// FinishedField says that the review did not finish when it is false.
	FinishedField = row(`review completed, completed, complete, finished, success`)
	// UnfinishedField says so when it is true.
	UnfinishedField = row(`is error, budget exceeded, truncated, incomplete, partial, timed out, skipped, unreviewed file count`)
	// NameField names the review, its reviewer or its subject, and says nothing of the code.
	NameField = row(`reviewer, reviewer name, agent, role, name, author, model, provider, tool, version, schema, schema version, id, review id, task id, run id, session id,
		title, scope, focus, perspective, category, type, language, mode, round, iteration, repo, repository, branch, base, commit, sha, reviewed sha,
		base sha, pr, pr number, pr url, url`)
	// ConfidenceField is the reviewer's confidence in its review.
	ConfidenceField = row(`confidence, confidence score, overall confidence, overall confidence score`)
	// RemarkField is any other key that a clean review may fill.
	RemarkField = row(`timestamp, date, time, created at, reviewed at, generated at, started at, finished at, duration, duration ms, elapsed, cost, cost usd, usage, tokens,
		summary, review summary, overview, description, body, message, notes, note, reasoning, rationale, explanation, analysis, evidence, assessment, conclusion,
		overall explanation, score, scores, rating, grade, metadata, meta, stats, statistics, metrics,
		files, changed files, files changed, file summaries, walkthrough, files reviewed, reviewed files, strengths, positives, positive observations, praise, highlights,
		next steps, residual risks, testing gaps, analysis summary, filtering summary, tool calls, manifest, estimated effort to review 1 5, relevant tests`)
	// ChecksField holds the result of each thing that the reviewer checked.
	ChecksField = row(`checks, check results, checklist, gates, results, verification, validation`)
	// Needs opens a key that is bad news when it is true.
	Needs = row(`needs, requires`)
	// GradeField holds a mark, which may be a BadGrade.
	GradeField = row(`grade, rating`)
	BadGrade   = row(`c, d, e, f, poor, bad, unacceptable`)
	// AnswerField answers a question of the packet, with places that are not findings.
	AnswerField = row(`criteria, previous`)
)

// Verdicts and statuses.
var (
	// Approval is an approval after a label.
	Approval = row(`approve, approved, approves, approving, approval, lgtm, looks good, ship it, ship, accept, accepted, acceptable, pass, passed, passes, clean, allow, correct, compliant,
		patch is correct, ready, merge, mergeable, safe, yes, ok, okay, go, good, true, success, no issues, no issues found, no findings,
		aprobado, aprobar, aprovado, aprovar, sí, sim, approuvé, oui, approvato, genehmigt, freigegeben, freigabe, ja, goedgekeurd, zatwierdzone, onaylandı, disetujui,
		одобрено, принято, да, 通过, 通過, 批准, 可以合并, 可合并, 承認, 合格, マージ可, マージ可能, 問題なし, 승인, 통과,
		onay, chấp thuận, đã duyệt`)
	// PlainApproval is one even with no label.
	PlainApproval = row(`approve, approved, approving, i approve, lgtm, looks good to me, looks great, look great, sieht gut aus, ship it, ready to merge, ready for merge, safe to merge, good to merge, ok to merge,
		patch is correct, no changes needed, no changes required, no changes requested, aprobado, aprovado, approuvé, одобрено, 审查通过, 可以合并, 承認, 승인`)
	// Refusal is a request for changes after a label.
	Refusal = row(`reject, rejected, block, blocked, blocking, fail, failed, fails, incorrect, unsafe, insecure, vulnerable, deny, denied, hold, revise, rework, no go, not ready, not recommended, false,
		needs attention, needs work, needs fix, needs fixes, needs revision, needs changes, needs improvement, requires changes, changes needed, fixes required, fix required,
		with fixes, with changes, with conditions, with reservations, required changes, conditional, conditionally, patch is incorrect,
		rechazado, reprovado, rejeitado, rejeté, refusé, abgelehnt, отклонено, 不通过, 未通过, 驳回, 拒绝, 需要修改, 需要修复, 需修改, 需修复, 有条件通过, 却下, 不合格, 要修正, 条件付き承認, 差し戻し, 반려, 수정 필요, 조건부 승인,
		failing, failure, not met, unmet, violated, broken,
		rifiutato, respinto, afgewezen, afgekeurd, odrzucone, reddedildi, ditolak, từ chối, fallido, falhou, échec, fallito, fehlgeschlagen, mislukt, başarısız, gagal, thất bại, 失败, 失敗, 실패`)
	// RequestsChanges is one even inside a sentence. So is Veto, which also forbids the merge.
	RequestsChanges = row(`request changes, requesting changes, requests changes, changes requested, changes required, not approved, patch is incorrect, needs changes,
		needs fixes, needs revision, needs rework, changes needed, fixes required, needs another pass, needs another round, needs another iteration,
		solicitar cambios, cambios solicitados, solicito cambios, solicito alterações, alterações solicitadas, modifications demandées, modifiche richieste,
		änderungen erforderlich, änderungen angefordert, wijzigingen vereist, wijzigingen gevraagd, wymagane zmiany, değişiklik gerekli, perlu perubahan,
		yêu cầu thay đổi, требуются изменения`)
	Veto = row(`do not merge, should not ship, shouldn t ship, must not ship, don t merge, should not be merged, must not be merged, cannot be merged,
		should not merge, not ready to merge, not ready for merge, not safe to merge, cannot approve, can t approve, do not approve, can t ship, cannot ship,
		do not ship, don t ship, can t merge, cannot merge, holding my approval, withholding approval, withholding my approval, recommend reverting, should be reverted, would not merge,
		wouldn t merge, not recommended for merge, not ready for production, no fusionar, no mergear, não fazer merge, ne pas fusionner, ne pas merger,
		nicht mergen, не мержить, не сливать, 不要合并, 不能合并, 不可合并, 不建议合并, 请勿合并, マージ不可, マージしないで, 머지 불가, 병합 불가, no fusiones, no se debe fusionar,
		no debe fusionarse, no se puede fusionar, no puedo aprobar, não faça merge, não faça o merge, não mesclar, não deve ser mesclado, não posso aprovar,
		ne fusionnez pas, ne doit pas être fusionné, ne doit pas être fusionnée, ne peux pas approuver, non unire, non fare il merge, non mergiare,
		non posso approvare, nicht zusammenführen, nicht gemergt werden, niet mergen, niet samenvoegen, niet gemerged worden, nie scalać, nie scalaj,
		nie mergować, nie merguj, birleştirmeyin, birleştirilmemeli, merge etmeyin, merge edilmemeli, jangan merge, jangan di merge, jangan digabungkan,
		jangan gabungkan, không được merge, không nên merge, đừng merge, không hợp nhất, не мержите, не сливайте, нельзя мержить, нельзя сливать,
		мержить нельзя, 不应合并, 不要合併, 請勿合併, マージできません, マージすべきではありません, 머지하지 마, 병합하지 마, 머지하면 안, 병합하면 안`)
	// AfterRefusal may follow a plain refusal.
	AfterRefusal = row(`this, it, yet, as is, as it, on, for, because, due, without, in its, with, ください,
		esto, este, esta, todavía, aún, isto, isso, ainda, ceci, cette, ce, questo, questa, ancora, tego, tej, ini, dulu, này, это, этот, пока`)
	// WeakVerdict answers other questions too, so that it needs a label such as "Verdict".
	WeakVerdict = row(`accept, accepted, yes, true, false, go, good, correct, safe, ready, hold, sí, sim, oui, ja, да`)
	Neutral     = row(`comment, commented, neutral`)
	NoVerdict   = row(`error, unknown, skipped, aborted, timeout, pending, partial, unable, inconclusive, incomplete, abstain, not reviewed, not proven,
		unable to review, unable to complete, unable to verify, cannot review, could not review`)
	Finished = row(`complete, completed, success, succeeded, successful, done, finished, reviewed, completed with warnings, warn, warning`)
	// Unsuccessful is a status that may be about the reviewer as well as the change.
	Unsuccessful = row(`fail, fails, failed, blocked`)
	// HasFindings is a status that says that there are findings.
	HasFindings = row(`issues found, findings, has findings, has issues, findings found`)
	Condition   = row(`if, when, once, after, before, until, unless, otherwise, provided, pending, would, assuming, subject to,
		si, se, tras, após, après, wenn, nach, falls, если, после, 如果, 后, 後`)
	Hypothetical = row(`if, unless, otherwise, would, should, must, could, might, assuming, were`)
	// Unfinished says that there is more to come.
	Unfinished = row(`so far, for now, as yet`)
	Exception  = row(`but, however, except, although, though, besides, apart, aside, other than, and yet,
		pero, salvo, excepto, mas, porém, exceto, mais, sauf, aber, jedoch, außer, но, однако, кроме, 但, 不过, 除了, しかし, ただし, 以外, 하지만, 다만,
		sin embargo, aunque, no entanto, contudo, embora, cependant, toutefois, ma, però, tuttavia, tranne, allerdings, maar, echter, behalve, ale, jednak, oprócz,
		ama, ancak, fakat, tetapi, tapi, namun, kecuali, nhưng, tuy nhiên, хотя, 然而, 그러나`)
)

// Words that tie the merge to a condition, a delay or a denial.
var (
	// Merge lets the change in.
	Merge = row(`sign off, sign off on, signing off on, merge, merging, be merged, get merged, being merged, is merged, gets merged, mergeable, ship, ships, shipping, be shipped, shippable, land, lands, landing,
		go in, goes in, good to go, approve, approving, approved, approval, lgtm`)
	// AroundMerge may be beside that word, and names nothing but the change and those who merge it.
	AroundMerge = row(`this, version, commit, it, it s, the, a, my, change, pr, patch, branch, pull request, i, i d, i m, i ll, we, you, is, am, be, do, to, for, on, from, with the, can, could, should, must, would, will,
		ready, safe, good, ok, okay, fine, happy, comfortable, think, recommend, recommended, advise, suggest, want, let, let s, please, really, quite, just, yet, as is, as it stands, as written,
		in its current state, in its current form, to main, into main, to master, into master, to production`)
	// Delay denies the merge, as a negation does.
	Delay = row(`hold off, hold up, holding off, wait, delay, postpone, block, blocks, blocking, against, unsafe, too risky, premature, shouldn t, wouldn t, won t, mustn t`)
	Prior = row(`before, prior to, ahead of`)
	// Proviso can only set a condition.
	Proviso = row(`once, until, unless, provided, pending, assuming, subject to, as long as, on condition, conditional on, contingent on, only after, only if, only when,
		with one required, with a required, with two required, with required, with the required, with one condition, with a condition, on one condition`)
	// Then sets one by what comes before it.
	Then = row(`then`)
	// Demand asks for a fix, or insists.
	Demand = row(`fix, fixing, fixed, address, addressing, addressed, resolve, resolving, resolved, must, need, needs, has to, have to, required, requires`)
	// Optional leaves something to the author.
	Optional = row(`optional, optionally, consider, might, may, could, ideally, nice, worth, feel free, up to you, if you like, if you want, if you wish, if you get, if you have, if you need, or after`)
	// Pipeline is a condition of every merge.
	Pipeline = row(`ci, pipeline, green, checks pass, squash, rebase`)
	// Subject opens a description, and no order.
	Subject = row(`the, this, it, they, each, a, an, x`)
	// Score labels a mark for the change as a whole.
	Score = row(`overall, score, rating, grade, quality, confidence score, puntuación, nota, bewertung, оценка, 评分, 总分, 総合評価, 점수`)
	// SignOff opens a clause that only ends a reply.
	SignOff = row(`that is all, that s all, that is it, that s it, thanks, thank you, cheers, let me know, please let me know, hope this helps, i hope this helps, happy to help, feel free to ask,
		end of review, review complete, review completed, review is complete, done, nice work, good work, great work, good job, well done, bye,
		gracias, obrigado, merci, grazie, danke, спасибо, 谢谢, 以上`)
)

// Answers about a criterion, other than "met".
var (
	// Unmet and Unsure may have a remark after them.
	Unmet = row(`unmet, not met, partial, partially met, partly met, fail, fails, failed, false, no, missing, violated, unsatisfied, not satisfied, not implemented, not done, incomplete,
		needs work, needs fix, needs fixes, needs changes, needs revision, needs rework`)
	Unsure = row(`unsure, not sure, unknown, unclear, uncertain`)
	// Satisfied is no evidence, and no objection either.
	Satisfied = row(`pass, passed, ok, yes, true, done, satisfied, implemented`)
)

// Ways to say "none".
var (
	None = row(`none, nothing, nil, n a, not applicable, not found, all clear, all good, looks good, lgtm, no errors found, 0, zero,
		ninguno, ninguna, nada, nenhum, nenhuma, aucun, aucune, rien, néant, nessuno, nessuna, keine, nichts, geen, brak, yok, tidak ada, không có,
		нет, отсутствуют, не обнаружено, не найдено, не выявлено, 无, 無, 暂无, 没有, 沒有, 未发现, 未發現, なし, 無し, ありません, ありませんでした, 見つかりませんでした, 없음, 없습니다`)
	Negation = row(`no, not, non, never, without, nor, neither, didn t, don t, doesn t, isn t, aren t, wasn t, weren t, couldn t, can t, cannot, haven t, free of, rather than, instead of,
		sin, ningún, não, sem, pas, sans, nessun, senza, kein, nicht, ohne, niet, nie, tidak, không, не, без, 不, 未, 非, ない, 아님, 않`)
	// FoundNone denies all that its sentence has looked for.
	FoundNone  = row(`found none, found nothing, saw none, there are none, there were none`)
	NoneFiller = row(`found, find, identified, identify, noted, detected, spotted, spot, see, saw, seen, observed, discovered, remain, remaining, remains, introduced, stands out, stand out,
		that rises to, rises to, to report, to flag, to note, to raise, i, we, there, is, are, was, were, have, has, been, did, do, could, can, any, anything, else, a, an, or, and, of, these, those,
		here, in, at, for, from, by, with, during, this, the, that, time, round, pass, review, reviewed, change, changes, changed, diff, patch, pr, pull request, commit, code, files,
		staged, current, category, section, level, severity, priority, new, other, further, additional, significant, serious, real, obvious, actionable, posted, discrete, concrete, clear, open,
		security, correctness, functional, performance, merge, release, outstanding,
		se, han, hay, encontraron, encontrado, encontrados, encontrada, encontradas, detectado, detectados, identificado, identificados, foi, foram, há, de,
		trouvé, détecté, identifié, à signaler, trovato, gefunden, festgestellt, gevonden, ditemukan, обнаружено, найдено, выявлено, критических, критичных, блокирующих,
		发现, 發現, 的, 任何, 明显, 本次, 新, 级别, は, が, な, 特に, 該当, 해당, 발견된, 는, 가, 이, 사항`)
)

// Findings that their reviewer has closed.
var (
	// Closed closes a finding as a JSON status or the name of a list.
	Closed = row(`fixed, resolved, addressed, false positive, false positives, rejected, refuted, dismissed, withdrawn, retracted, not an issue, not a bug, invalid finding,
		already fixed, fixed issues, fixed findings, resolved issues, resolved findings, rejected findings, dismissed findings, excluded findings, excluded findings details`)
	// ClosedInProse closes one as a heading or a remark.
	ClosedInProse = row(`fixed, resolved, addressed, false positive, false positives, rejected, refuted, dismissed, withdrawn, retracted, not an issue, not a bug, non issues,
		corrected, remediated, closed, ruled out, discarded, done, fix verification, fixes verified, fixes applied, verification of fixes,
		corregido, corregidos, resuelto, resueltos, corrigido, corrigidos, resolvido, resolvidos, corrigé, corrigés, résolu, résolus, risolto, behoben, behobene, erledigt, opgelost,
		naprawione, исправлено, исправленные, 已修复, 已修復, 已修正, 已解决, 已解決, 误报, 修正済み, 修正済, 対応済み, 対応済, 解決済み, 解消, 수정됨, 해결됨, 수정 완료, 해결 완료`)
	ClosedFiller = row(`previous, previously, prior, earlier, reported, raised, now, already, all, both, fully, correctly, considered, checked, investigated, verified, confirmed, and,
		from, since, in, during, the, this, last, round, rounds, review, reviews, pr, commit, items, candidates, status, as, of`)
	// Confirmed says that a finding, or a fix, is real.
	Confirmed = row(`confirmed, verified, valid, real, reproduced, true positive, agreed`)
	IsFixed   = row(`is fixed, is now fixed, was fixed, are fixed, are now fixed, were fixed, been fixed, is resolved, is now resolved, was resolved, are resolved, are now resolved,
		were resolved, been resolved, fixes, resolves, addresses, is addressed, is now addressed, was addressed, are addressed, were addressed, been addressed, dealt with, is gone, are gone, 已修复, 已解决, 修正済み`)
	StillOpen = row(`still, unresolved, unfixed, unaddressed, partial, partially, partly, regressed, reopened, persists, remains open, not fixed, not resolved, not addressed, not yet,
		not fully, needs verification, todavía, aún, ainda, toujours, weiterhin, teilweise, всё ещё, все еще, частично, 仍, 未修复, 未解决, 部分修复, 未対応, 未修正, 여전히, 미해결`)
	// Outstanding says that something is left to fix, which a review with no findings contradicts.
	Outstanding = row(`still open, still there, still present, still unfixed, still vulnerable, still broken, remains open, remain open, not fixed, not addressed, not resolved,
		unresolved, unfixed, unaddressed, 仍未修复, 未修复, 未対応,
		sigue abierto, sigue sin resolver, sin corregir, continua aberto, não corrigido, toujours ouvert, non corrigé, non résolu, ancora aperto, non risolto, noch offen, nicht behoben,
		nog open, niet opgelost, nadal otwarty, nie naprawiono, hâlâ açık, düzeltilmedi, belum diperbaiki, chưa được sửa, не исправлено, не исправлена, 未解決, 미해결`)
	// BeforeMerging asks for a fix first.
	BeforeMerging = row(`fix before merging, fix before merge, fix this before, fix it before, fixed before, be fixed first, addressed before, resolved before`)
	// FixBeforeMerge is the same as a whole phrase, in the languages that the rows around Merge lack.
	FixBeforeMerge = row(`corregir antes de, corrígelo antes de, corrigir antes de, corrigir antes do, corriger avant, correggere prima, vor dem merge beheben, vor dem merge behoben, oplossen voor het mergen,
		naprawić przed, birleştirmeden önce düzeltin, perbaiki sebelum, sửa trước khi, исправить перед, исправить до, 合并前修复, 合并前请修复, マージ前に修正, 머지 전에 수정, 병합 전에 수정`)
	// Past shows that the fix which BeforeMerging names has been made.
	Past = row(`was, were, been, already, got, is merged`)
	// Baseline heads the results of the code without the change, or those that a test expects.
	Baseline = row(`before, without, old, pre, base, baseline, base branch, main, on main, master, parent, previous, previously, original, unpatched, unfixed, reverted, expected, unrelated, red,
		antes, avant, prima, vorher, vor, przed, önce, sebelum, trước, до, было, 前, 전`)
	// After heads the results with the change.
	After = row(`after, with, new, now, después, depois, après, dopo, nachher, nach, po, sonra, sesudah, sau, после, стало, 后, 後, 후`)
	// Merging is a time that neither of those is about.
	Merging = row(`before merge, before merging, before release`)
	// Tests are what must pass, and Failing says of them that they do not.
	Tests   = row(`test, tests, suite, specs, build, ci, lint, typecheck, pytest`)
	Failing = row(`fail, fails, failed, failing, currently fail, currently fails, broken, is red, are red,
		do not pass, does not pass, don t pass, doesn t pass, no longer pass, no longer passes`)
	// FailsAt is about something else.
	FailsAt = row(`fail to, fails to, failed to, failing to, fail the, fails the, fails fast`)
	// FailsByDesign says what a build is meant to refuse.
	FailsByDesign = row(`ci fails on, ci now fails on, build fails on, build now fails on, build fail on, ci fail on, lint fails on, lint fails for, lint fails only`)
	// Input heads what the code was given, which it may be right to refuse.
	Input = row(`input, inputs, request, payload, attack, case, scenario`)
	// Earlier refers to an earlier round.
	Earlier = row(`previous, previously, prior, earlier, round, last review`)
	// StillFine holds a word for still open, and means the opposite.
	StillFine = row(`still pass, still passes, still passing, still work, still works, still green, still compiles, still builds`)
)

// Sections that claim nothing.
var (
	// Summary may head a problem too.
	Summary = row(`summary, executive summary, next steps, residual risks, remaining risks, questions, open questions, checklist,
		resumen, resumo, résumé, riepilogo, zusammenfassung, резюме, 总结, 總結, 摘要, 补充说明, まとめ, サマリー, 요약`)
	// Description heads an account of the change, of what was checked, or of what is good.
	Description = row(`overview, context, scope, background, assumptions, methodology, method, process,
		tests, testing, test results, test coverage, validation, validation results, verification, checks, confidence, statistics, metrics, appendix, references,
		positive, good, the good, what i checked, what i verified, what was checked, i checked, i verified, verified, checked,
		walkthrough, what it does, what changed, what this pr does, what this change does, changes, reviewed changes, changed files, files changed, files reviewed, reviewed files,
		diff reviewed, diffs reviewed, changes reviewed, files selected for processing, spec compliance, acceptance criteria, requirements,
		puntos fuertes, fortalezas, aspectos positivos, pontos fortes, pontos positivos, points forts, points positifs, stärken, сильные стороны, плюсы, что хорошо,
		概述, 概要, 优点, 優點, 亮点, 做得好的地方, 验证, 审查范围, 良い点, 良かった点, 개요, 잘된 점, 장점, 좋은 점`)
	// Praise makes a heading one of those, whatever comes before it.
	Praise = row(`strengths, positives, positive aspects, positive observations, positive notes, positive findings, positive feedback, praise, highlights, good practices,
		what s good, what i liked, what i like, what went well, what works well, what looks good, done well, are correct, as correct, is fine, verified clean`)
	// NoClaim tags an item that reports no problem.
	NoClaim = row(`question, q, ask, thought, kudos, nice`)
	// Actions heads a list of what to do, which is likely to repeat findings.
	Actions = row(`recommendations, recommended actions, action items, action plan, required actions, priority actions, recomendaciones, recomendações, recommandations,
		empfehlungen, рекомендации, 行动项, 后续建议, 推奨事項, 推奨アクション, 권장 사항`)
	Notes  = row(`notes, observations, remarks, notas, observaciones, observações, remarques, anmerkungen, 备注, 備考`)
	Legend = row(`legend, severity scale, severity levels, severity legend, severity key, severity guide, severity definitions, severities, meaning, definition, means`)
)

// Reservations: words by which a sentence says that something is, or may be, wrong.
var (
	// Hedge may be a doubt, a demand or a harm, but is as often part of an explanation or a nit.
	Hedge = row(`may, might, could, should, ought, maybe, perhaps, possibly, potentially, unclear, unverified, unconfirmed, wonder, needs to, need to, double check, make sure, must, please, todo,
		is possible, fixes only, only fixes, unfortunately, that said, risk, risks, caveat, caveats, bad, poor, flaky, breaking, silently, hard coded, lacks, is missing, are missing,
		podría, podrían, debería, quizá, quizás, tal vez, poderia, deveria, talvez, pourrait, pourraient, devrait, peut être, potrebbe, dovrebbe, forse, könnte, könnten, sollte, vielleicht,
		möglicherweise, misschien, mogelijk, zou kunnen, być może, powinien, belki, olabilir, mungkin, seharusnya, có lẽ, возможно, может быть, 可能, 也许, 或许, 수도 있`)
	// Harm is a harm, or the reviewer's own doubt.
	Harm = row(`lose, loses, losing, lost, loss, leak, leaks, leaked, leaking, crash, crashes, panic, panics, deadlock, deadlocks, hang, hangs, race, races, racy, overflow, overflows,
		corrupt, corrupts, corrupted, corruption, injection, injectable, xss, csrf, ssrf, traversal, bypass, bypasses, bypassed, exploit, exploitable, exploited, attacker, anyone can, any user can,
		break, breaks, and breaks, and corrupts, broken, wrong, wrongly, incorrect, incorrectly, buggy, flawed, unsafe, insecure, vulnerable, dangerous, risky, unbounded, unhandled, unescaped, unchecked,
		unvalidated, unsanitized, unauthenticated, forgets, forgot, fail, failed, failing, fails to, test fails, build fails, unmet, violates, off by one, forever, infinite loop, throws an exception, throw an exception, use after free,
		drops the last, drops the first, silently drops, silently dropped, swallows, swallowed, charged twice, double charge, exposes the, in plain text, in plaintext, garbage,
		serious, causing, leads to, leading to, resulting in, will cause, can cause, could cause, may cause, can lead to, could lead to, may lead to, can result in, could result in,
		unsure, uncertain, doubt, doubts, doubtful, suspect, suspicious, worry, worries, worried, worrying, concerned, afraid, beware, reservations, uneasy, uncomfortable, skimmed, don t think so,
		don t think this is, do not think this is, don t think it works, don t think this works, unklar, onduidelijk, emin değilim, неясно, 不确定, 担心, かもしれ, ないかもしれ, 恐れ, おそれ, 不明, 우려, 확실하지 않, 불확실,
		pierde, perderá, pérdida, fuga, inyección, incorrecto, inseguro, riesgo, perde, perda, vazamento, injeção, incorreto, risco, perd, perdre, perte, fuite, risque, perdita, rischio,
		verlust, datenverlust, verloren, absturz, unsicher, falsch, risiko, verlies, onveilig, risico, utrata, wyciek, ryzyko, kaybı, sızıntı, hilang, bocor, mất dữ liệu, rò rỉ, rủi ro,
		потеря, потере, теряет, утечка, гонка, риск, небезопасно, 丢失, 泄漏, 泄露, 崩溃, 死锁, 注入, 风险, 失われ, リーク, クラッシュ, デッドロック, リスク, 손실, 유실, 누수, 위험`)
	// Safeguard is a reservation when it is denied.
	Safeguard = row(`sure, certain, convinced, confident, comfortable, happy, clear, safe, secure, correct, verify, verified, confirm, confirmed, tell, rule out, get to, check, checks, checked, checking, validating, validate, validates, validated,
		validation, escape, escaped, sanitize, sanitized, sanitization, awaited, authorization, authentication, released, freed, closed, handle, handled, guard, guarded, protected, enforced, atomic, work, compile, met, implemented,
		seguro, segura, certeza, sûr, sûre, sicuro, sicher, zeker, veilig, pewien, pewny, yakin, aman, chắc, уверен, уверена, 安全`)
	// Lacks denies a safeguard, before or after it.
	Lacks = row(`lacks, missing, is missing, are missing, skips, removes the, drops the, was removed, was dropped, is removed`)
	// Mends comes anywhere before a harm that the change ends, or that the reviewer only looked for.
	Mends = row(`fix for, the fix for, fixes, fixing, prevent, prevents, preventing, resolves, addresses, eliminates, corrects, previously, used to, would otherwise, the bug was,
		old code, old behavior, old behaviour, old implementation, original code, previous code, previous behavior, previous behaviour, previous implementation, before this change, before this patch,
		checked for, looked for, looking for, reviewed for, diff for, change for, code for`)
	// Excuse comes a few words before a harm that is over, kept off or slight.
	Excuse = row(`was, were, had, gave, caused, produced, generated, yielded, returned, allowed, led to, resulted in, fixed, avoid, avoids, avoiding, closes, closing, stops, against,
		removes a, removes an, catch a, checked whether, about whether, low, slight, theoretical, harmless, benign, pre existing`)
	// RuledOut follows a harm that cannot happen.
	RuledOut = row(`not possible, impossible, ruled out, prevented, imposible, impossível, impossibile, ausgeschlossen, nicht möglich`)
	// Verb shows that a clause is a statement about the present, and no item of a list.
	Verb = row(`is, are, will, can, may, might, gets`)
	// NewClause ends the reach of a denial.
	NewClause = row(`and, so, because, since, therefore, thus, which, where, means, it, they`)
	// Turn ends the reach of a denial and of Mends.
	Turn = row(`then, now, still, also, yet, will, introduces, introducing, adds a, creates a, new code, and breaks, and corrupts`)
	// Supposes opens a sentence whose denial is of a cause, and not of the harm.
	Supposes = row(`if, when, whenever, unless, without`)
	// Harmless settles what its sentence has said so far.
	Harmless = row(`harmless, benign, no harm, acceptable, intentional, by design, pre existing, existed before, is minor, as minor, it minor, as a suggestion,
		on the base branch, on the parent, without the fix, before the fix, without this change`)
	// Small says that a problem is small, when a word for a problem or a Matter follows it.
	Small  = row(`small, tiny, little, slight, low, optional, info`)
	Matter = row(`thing, things, point, points, gap, gaps, note, notes, remark, remarks, comment, comments, cleanup, improvement, improvements, severity, priority`)
	// Inert holds a word of another row, and says nothing of harm.
	Inert = row(`my findings, the findings, review findings, list of findings, findings in, findings to, findings list, findings array, the fix, this fix, the returned, the generated, bug fix, regression test, regression tests,
		regression suite, regression file, regression coverage, test regression,
		only concern, only issue, once again, once more, fix wave, fix round, fix commit, fail closed, fail fast, fail loudly, failing loudly, race detector, is used to, are used to, be used to,
		a nil, on nil, is nil, nil pointer, returns nil, returns none, is none, is 0, is zero, on zero, by zero`)
	// Fine says that something is in order.
	Fine = row(`is fine, are fine, looks fine, look fine, is ok, looks ok, is okay, looks good, look good, is correct, are correct, looks correct, is safe, are safe, looks safe, looks right,
		as it should, as they should, should be fine, should be safe, should be ok`)
)

// Admissions that the review was not done.
var (
	Unable = row(`could not, couldn t, cannot, can t, unable to, not able to, did not, didn t, do not, don t, have not, haven t, wasn t able to, haven t been able to, have not been able to, failed to, never, won t,
		no pude, no puedo, no he podido, no se pudo, no tengo, não consegui, não consigo, não pude, não foi possível, não tenho, n ai pas pu, ne peux pas, n ai pas, impossible de,
		non ho potuto, non posso, non riesco, non sono riuscito, non ho, impossibile, nicht, keinen, niet, geen, nie mogłem, nie mogłam, nie mogę, nie udało, nie mam,
		tidak dapat, tidak bisa, gagal, không thể, chưa, не смог, не смогла, не могу, не удалось, нет, 无法, 無法, 未能, 不能, 没能`)
	Reading = row(`read, review, reviewed, open, access, see, seen, view, load, fetch, retrieve, obtain, get, find, inspect, examine, receive, received, have access to, have,
		complete, finish, finished, perform, leer, revisar, acceder, acceso, abrir, ver, ler, acessar, acesso, lire, lu, accéder, accès, ouvrir, examiner, leggere, letto, accedere, accesso, aprire,
		lesen, gelesen, öffnen, prüfen, zugreifen, zugriff, lezen, gelezen, openen, bekijken, toegang, przeczytać, odczytać, otworzyć, dostępu, membaca, mengakses, membuka, meninjau,
		đọc, truy cập, mở, xem, прочитать, прочесть, получить, открыть, доступа, 读取, 讀取, 阅读, 访问, 获取, 查看, 打开, 审查`)
	WholeChange = row(`diff, patch, change, changes, changed files, files, code, source, pull request, pr, packet, repository, repo, review,
		cambios, código, alterações, modifications, modifiche, codice, änderungen, wijzigingen, zmian, zmiany, diffa, diffu, kodu, değişiklikleri, değişikliklere, farkı, perubahan, kode, thay đổi,
		дифф, диффу, изменения, изменениям, код, 差异, 变更, 代码, 差分, 変更, コード, 변경 사항, 코드`)
	// Unavailable is Unable and Reading in one term.
	Unavailable = row(`is empty, was empty, is missing, was missing, was too large, is too large, was truncated, is truncated, was cut off, not provided, not included, not attached, not available, unavailable,
		could not be read, could not be loaded, could not be opened, could not be retrieved, could not be completed,
		está vacío, estaba vacío, está vazio, estava vazio, est vide, était vide, è vuoto, era vuoto, ist leer, war leer, is leeg, was leeg, jest pusty, był pusty,
		okuyamadım, okuyamıyorum, okunamadı, erişemedim, erişemiyorum, inceleyemedim, boş, kosong, trống, пуст, пустой, 为空, 是空的,
		読めません, 読み込めません, 読み取れません, 読むことができません, 取得できません, 確認できません, アクセスできません, 空です,
		읽을 수 없, 읽지 못했, 접근할 수 없, 확인할 수 없, 가져올 수 없, 비어 있`)
	Provided        = row(`was provided, was attached, was included, was given, was supplied, provided, to review, available`)
	AdmissionFiller = row(`i, we, am, m, was, were, is, the, this, your, a, any, of, to, full, whole, entire, actual, actually, git, sorry, unfortunately, so, also, no,
		lo siento, el, los, al, o, as, ao, je, le, les, au, aux, il, ich, konnte, kann, habe, den, der, die, auf, leider, ik, kon, kan, heb, de, het, tot, helaas, mi, się, do, niestety, maalesef,
		e, saya, maaf, tôi, được, bản, các, я, мне, у меня, к, 我, 抱歉, 该, 内容, を, が, は, に, でした, 를, 을, 에, 가, 이, 었, 습니다`)
	Conjunction  = row(`and, or`)
	Reason       = row(`because, so, since, due, as, at all, yet, here, in this, in your, in full, from, you, therefore, porque, car, parce, perché, weil, omdat, ponieważ, karena, vì, 因为, ので, ため`)
	Interruption = row(`review was interrupted, review not performed, review was not performed, review timed out, review was skipped, no changes to review,
		nothing to review, did not review anything, didn t review anything, could not review anything, couldn t review anything, have not reviewed anything, could not read anything, couldn t read anything,
		unable to run git diff, wasn t able to run git diff, could not run git diff, couldn t run git diff, all commands failed, all shell commands failed, only looked at the first,
		reviewer failed to output a response, ran out of context, ran out of time, ran out of tokens`)
	APIError = row(`api error, api request failed, execution error, error, fatal error, request timed out, request failed, stream error, stream disconnected, connection error,
		internal server error, overloaded, rate limit exceeded, rate limit reached, quota exceeded, usage limit reached, claude ai usage limit reached, you ve hit your limit,
		you ve hit your usage limit, credit balance is too low, prompt is too long, invalid api key, context length exceeded, request interrupted`)
)

// Words around an example of a reply.
var (
	Order     = row(`reply, respond, answer, return, output, print, emit, use`)
	Example   = row(`example, template, following format, this format, format below`)
	OwnAnswer = row(`i, my, here, requested`)
)

// Unions of rows.
var (
	// Severity is any of the four.
	Severity = Any(Blocker, Major, Minor, Suggestion)
	// PlainRefusal is a refusal even inside a sentence.
	PlainRefusal = Any(RequestsChanges, Veto)
	// Remarks heads a section that is no list of findings.
	Remarks = Any(Summary, Description)
	// Label is any word of a label such as "3 minor style issues".
	Label = Any(Severity, Problem, Problems, Qualifier, Number, SeverityField)
	// PlaceField names a file, RatingField gives a severity, and ClaimField says what is wrong or how to mend it.
	PlaceField  = Any(FileField, LocationField)
	RatingField = Any(SeverityField, PriorityField)
	ClaimField  = Any(TitleField, DetailField, FixField)
	// HarmlessField is any key that a clean review may fill.
	HarmlessField = Any(NameField, ConfidenceField, RemarkField)
	// FindingField is any field of a finding that markdown may label.
	FindingField = Any(PlaceField, RatingField, ClaimField, LineField, EndLineField, QuoteField, EvidenceField, RuleField, StatusField, Measure, OtherField)
)
