"""Saying why what was told cannot be so, without a word about any card that was only supposed."""

from __future__ import annotations

from rummy44._base.errors import IllegalActionError
from rummy44._base.messages import AsText, Message
from rummy44._cards.card import Card
from rummy44._transcripts._entries import Report, Sight
from rummy44._transcripts._fitting import Fitter
from rummy44.engine._parsing import usage
from rummy44.engine._refusals import NOT_IN_PLAY, reason_against
from rummy44.engine._view import View

WORLDS_ASKED = 12
IMPOSSIBLE = Message("transcript.impossible", "no way that the cards could lie fits all of this")


def refusal(fitter: Fitter, unmet: Report | None) -> Exception:
    view, sights, move = fitter.start.view, fitter.sights, fitter.move
    if unmet is not None:
        reason = Message(
            "transcript.cannot_follow", "no way that the cards could lie leads to '{text}'"
        )
        return IllegalActionError(reason.with_details(text=" ".join(unmet.words)))
    if fitter.fault is not None:
        return fitter.fault
    if move and fitter.is_misheard and not sights.unshown:
        if move.action is None:
            reason = Message(
                "transcript.say_it_all", "everyone sees this move, so write {forms:or}"
            )
        else:
            reason = Message(
                "transcript.not_seen", "this move is made unseen, so write '{verb}' alone"
            )
        forms = [repr(usage(kind)) for kind in move.kinds]
        return IllegalActionError(reason.with_details(forms=forms, verb=move.kinds[0].verb))
    if sights.unshown:
        if sights.unshown.zone is None:
            reason = Message("transcript.not_shown", "this move does not show {cards}")
        else:
            reason = Message("transcript.not_shown_in", "nothing now shows {cards} in {zone:zone}")
        return IllegalActionError(reason.with_details(**sights.unshown._asdict()))
    if sights.misplaced and (_is_plain(view, sights.misplaced) or not fitter.illegal):
        return IllegalActionError(_misplaced(view, sights.misplaced))
    return IllegalActionError(_illegal(fitter))


def _is_plain(view: View, sight: Sight) -> bool:
    return sight.cards[0] not in view.unseen


def _misplaced(view: View, sight: Sight) -> Message:
    card, details = sight.cards[0], {"card": sight.cards[0], "zone": sight.zone}
    if card not in view.rules.deck:
        return NOT_IN_PLAY.with_details(cards=[card])
    if elsewhere := _home(view, card):
        return Message(
            "transcript.elsewhere",
            "{card} cannot turn up in {zone:zone}, since it is in {elsewhere:zone}",
            elsewhere=elsewhere,
            **details,
        )
    return Message(
        "transcript.ruled_out", "what has been seen rules out {card} for {zone:zone}", **details
    )


def _home(view: View, card: Card) -> str | None:
    """Where the card is known to be, if every copy of it is accounted for."""
    homes = [name for name in view.zones for known in view.known(name) if known == card]
    return homes[0] if len(homes) >= view.rules.deck.count(card) else None


def _illegal(fitter: Fitter) -> Message | str:
    """The game's own reason, if it gives the same one however the hidden cards lie."""
    move, view, worlds = fitter.move, fitter.start.view, fitter.illegal
    if move is None or not worlds:
        return IMPOSSIBLE
    if move.action is None:
        return Message(
            "transcript.not_now",
            "{seat:seat} cannot make a move like '{verb}' now",
            seat=view.player,
            verb=move.kinds[0].verb,
        )
    asked = worlds[:: 1 + len(worlds) // WORLDS_ASKED]
    reasons = [reason_against(world, move.action) for world in asked]
    codes = {getattr(reason, "code", "") for reason in reasons}
    sure = view.known(view.rules._setup.zone_map.names[view.player])
    supposed = {str(card) for card in asked[0].hand - sure} - set(str(move.action).split())
    names_none = supposed.isdisjoint(str(reasons[0]).replace(",", " ").replace("'", " ").split())
    if len(set(map(str, reasons))) == 1 and names_none and "action.not_offered" not in codes:
        return reasons[0]
    return Message(
        "transcript.no_hand",
        "no hand that {seat:seat} could hold allows '{action}'",
        seat=view.player,
        action=AsText(move.action),
    )
