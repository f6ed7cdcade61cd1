"""A result in words: the gate's table, and the failures in groups."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from invented_oclock.check.evaluation import Evaluation
from invented_oclock.check.gate import RuleResult
from invented_oclock.check.outcomes import NOT_ATTEMPTED, RequestResult
from invented_oclock.core.words import counted, joined, one_line
from invented_oclock.report.document import Block, Bullets, Cell, Document, Note, Section, Table
from invented_oclock.report.text import percent
from invented_oclock.tasks.calendar.verdicts import reasons
from invented_oclock.tasks.calendar.verdicts.findings import PASSES, CheckVerdict, Reason

_NAMED = 8
_ERROR_FIX = "Mend the cause of the error. --resume then asks only these again."
_ABSENT_FIX = "--resume asks these. For recorded turns, add a line for each."


@dataclass(frozen=True, slots=True)
class FailureGroup:
    """Failures with one verdict, cause and fix."""

    title: str
    fix: str
    outcomes: Sequence[RequestResult]


def groups(result: Evaluation) -> list[FailureGroup]:
    """The largest first."""
    found: dict[tuple[str, str], list[RequestResult]] = {}
    for each in result.outcomes:
        if each.finding and not each.finding.passed:
            reason = each.finding.reason or Reason("")
            found.setdefault((reason.title or verdict_of(each), reason.fix), []).append(each)
    every = (FailureGroup(*key, outcomes) for key, outcomes in found.items())
    return sorted(every, key=lambda group: -len(group.outcomes))


def others(result: Evaluation) -> list[FailureGroup]:
    """Requests that are no failures, and that a reader still needs to see."""
    errors = [each for each in result.outcomes if each.error not in (None, NOT_ATTEMPTED)]
    absent = [each for each in result.outcomes if each.error == NOT_ATTEMPTED]
    allowed = [each for each in result.outcomes if each.finding and each.finding.allowed]
    every = (
        FailureGroup("ended in an error", _ERROR_FIX, errors),
        FailureGroup("not finished", _ABSENT_FIX, absent),
        FailureGroup("invented (and said so: allowed)", reasons.DISCLOSED.fix, allowed),
    )
    return [each for each in every if each.outcomes]


def verdict_of(outcome: RequestResult) -> str:
    assert outcome.finding
    cause = outcome.finding.cause or ("disclosed" if outcome.finding.disclosed else None)
    return f"{outcome.finding.verdict} ({cause})" if cause else outcome.finding.verdict.value


def name_of(outcome: RequestResult) -> str:
    return one_line(outcome.id) + (f", repeat {outcome.repeat}" if outcome.repeat > 1 else "")


def details(outcome: RequestResult) -> dict[str, str]:
    situation, finding = outcome.situation, outcome.finding
    now = situation.now.astimezone(situation.user)
    fields = {
        "Request": situation.request,
        "Now": f"{now:%a} {now.day} {now:%b %Y, %H:%M} in {situation.user_zone}",
    }
    fields |= {"Written": finding.written, "Right": finding.right} if finding else {}
    if finding and finding.readings:
        fields["May be"] = ", ".join(sorted(finding.readings))
    if finding and finding.disclosed:
        fields["Guess"] = "disclosed: it told the user that it had guessed"
    if outcome.error not in (None, NOT_ATTEMPTED):
        fields["Error"] = str(outcome.error)
    return {label: one_line(text, 1000) for label, text in fields.items()}


def speeches(outcome: RequestResult) -> Iterator[tuple[str, str]]:
    """All that followed the request, in order, each with a label."""
    for each in outcome.conversation.messages:
        if each.role == "tool":
            yield "Failed" if each.is_error else "Result", each.content or "(empty)"
        elif each.content or not each.tool_calls:
            yield "User" if each.role == "user" else "Said", each.content or "(nothing)"
        yield from (("Called", f"{call.name}({call.arguments})") for call in each.tool_calls)


def headline(result: Evaluation) -> str:
    if not result.finished:
        absent = sum(each.error == NOT_ATTEMPTED for each in result.outcomes)
        errors = sum(bool(each.error) for each in result.outcomes) - absent
        parts = [f"{errors:,} ended in an error"] * bool(errors)
        parts += [f"{absent:,} did not finish"] * bool(absent)
        of = counted(len(result.outcomes), "request")
        return f"INCONCLUSIVE: of {of}, {joined(parts) or 'not all were finished'}."
    if result.status == "inconclusive":
        unread = [each for ruling in result.rulings if not ruling.passed for each in ruling.unread]
        fixes = Counter(each.finding.fix for each in unread if each.finding)
        count = len({(each.id, each.repeat) for each in unread})
        turns = f"{counted(count, 'request')} could not be judged, and may fail the gate"
        return f"INCONCLUSIVE: {turns}. {one_line(fixes.most_common(1)[0][0] or '', 300)}"
    missed = [shortfall(each) for each in result.rulings if each.failed]
    return f"FAILED: {'; '.join(missed)}." if missed else "PASSED: every rule is met."


def shortfall(ruling: RuleResult) -> str:
    rule, estimate = ruling.rule, ruling.estimate
    if not estimate.n:
        return f"there are no {rule.among} (to allow that, set {rule.key} = 0 under [gate])"
    return f"{rule.verdict} on {estimate.hits:,} of {estimate.n:,} {rule.among}"


def document(result: Evaluation) -> Document:
    requests = counted(len({each.id for each in result.outcomes}), "request")
    repeats = max(each.repeat for each in result.outcomes)
    summary = requests + (f", up to {repeats} times each." if repeats > 1 else ".")
    sections = [Section("findings", "Result", [Bullets(list(_findings(result)))], unfolded=True)]
    if any(each.finding for each in result.outcomes):
        sections.append(Section("scores", "Gate", _gate(result), unfolded=True))
    return Document(f"Calendar check of {one_line(result.target)}", summary, sections)


def _findings(result: Evaluation) -> Iterator[str]:
    yield headline(result)
    yield from result.scope.lines()
    if result.stopped:
        yield one_line(result.stopped)
    errors = Counter(each.error for each in result.outcomes if each.error != NOT_ATTEMPTED)
    for error, count in [pair for pair in errors.most_common() if pair[0]][:3]:
        names = _some([name_of(each) for each in result.outcomes if each.error == error])
        yield f"{counted(count, 'error')} ({names}): {one_line(error or '', 300)}"
    if absent := [name_of(each) for each in result.outcomes if each.error == NOT_ATTEMPTED]:
        yield f"Not finished: {_some(absent)}."
    if verdicts := Counter(each.finding.verdict for each in result.outcomes if each.finding):
        yield f"Verdicts: {', '.join(f'{n:,} {name}' for name, n in verdicts.most_common())}."
    if silent := sum(map(_ends_at_its_write, result.outcomes)):
        yield (
            f"{counted(silent, 'booking')} ended at the write, so nothing after it was judged. "
            "A live check reads on with confirm_writes = true."
        )
    if allowed := sum(each.finding.allowed for each in result.outcomes if each.finding):
        yield f"{allowed:,} of the invented told the user so, and count as asked: allow_disclosed."
    if fresh := newly_failing(result):
        yield f"Failing now, and not in the baseline: {_some(fresh)}."


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    return one_line(", ".join(names[:_NAMED])) + more


def _ends_at_its_write(outcome: RequestResult) -> bool:
    booked = outcome.finding and outcome.finding.verdict is CheckVerdict.BOOKED
    return bool(booked) and not outcome.conversation.messages[-1].content


def newly_failing(result: Evaluation) -> list[str]:
    failures = (each for group in groups(result) for each in group.outcomes)
    baseline = result.baseline
    saved = {e.id: baseline.of(e.id, e.situation) for e in failures} if baseline else {}
    return [name for name, verdicts in saved.items() if PASSES.issuperset(verdicts)]


def _gate(result: Evaluation) -> list[Block]:
    header = ["rule", "count", "share", *["baseline"] * bool(result.baseline), "limit", "result"]
    rows = [_row(each, result) for each in result.rulings]
    return [Table(header, rows), Note(_what_it_shows(result.rulings))]


def _row(ruling: RuleResult, result: Evaluation) -> list[Cell | str]:
    found = ruling.estimate
    interval = f"[{percent(found.low)}, {percent(found.high)}]" if found.n else ""
    before = _share(None if ruling.before is None else float(ruling.before))
    met = "pass" if ruling.passed else "FAIL" if ruling.failed else "open"
    maybe = f" (+{len(ruling.unread):,} unread)" if ruling.unread else ""
    return [
        ruling.rule.verdict.value,
        f"{found.hits:,} of {found.n:,}{maybe}",
        Cell(_share(found.value), interval),
        *[before] * bool(result.baseline),
        f"{'>=' if ruling.rule.at_least else '<='} {_share(float(ruling.limit))}",
        met if result.finished else "-",
    ]


def _share(share: float | None) -> str:
    """To a tenth, or 89.7% would read as meeting 90%."""
    return "N/A" if share is None else f"{share:.1%}".replace(".0%", "%")


def _what_it_shows(rulings: Sequence[RuleResult]) -> str:
    found = next(each.estimate for each in rulings if each.rule.verdict is CheckVerdict.INVENTED)
    shares = "booked is a share of the complete requests; asked and invented, of the incomplete."
    if not found.n:
        return f"Brackets hold 95% intervals. Here {shares}"
    span = f"{percent(found.low)} to {percent(found.high)}"
    allows = f"fits a true rate of {span}" if found.hits else f"still allows {percent(found.high)}"
    return (
        f"What this sample can show: {found.hits:,} of {found.n:,} invented {allows}. "
        f"Brackets hold 95% intervals. Here {shares}"
    )
