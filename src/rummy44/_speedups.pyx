# cython: language_level=3, binding=True, infer_types=True
"""Compiled twins of the engine's hottest methods. The package works without them.

A twin does only the usual case. It looks at exact types before it changes anything, and hands
all else to its Python original, which so gives every error. It looks a game's hooks up, so
overrides are honoured. `_core/accelerator.py` puts the twins in place.
"""

cimport cython
from cpython.list cimport PyList_GetSlice
from cpython.method cimport PyMethod_GET_FUNCTION
from cpython.object cimport PyObject, Py_GT, PyObject_RichCompareBool
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.stdint cimport uint64_t

cdef extern from *:
    """
    #include <structmember.h>
    #define SLOT(o, at) (*(PyObject **)((char *)(o) + (at)))
    static Py_ssize_t offset_of(PyObject *d) { return ((PyMemberDescrObject *)d)->d_member->offset; }
    static PyObject *get(PyObject *o, Py_ssize_t at) {
        if (SLOT(o, at)) return Py_NewRef(SLOT(o, at));
        PyErr_SetString(PyExc_AttributeError, "an attribute has been deleted");
        return NULL;
    }
    static void put(PyObject *o, Py_ssize_t at, PyObject *v) { Py_XSETREF(SLOT(o, at), Py_NewRef(v)); }
    static PyObject *blank(PyObject *t) { return ((PyTypeObject *)t)->tp_alloc((PyTypeObject *)t, 0); }
    static PyObject *blank_like(PyObject *items) {
        PyObject *tuple = Py_TYPE(items)->tp_alloc(Py_TYPE(items), Py_SIZE(items));
    #if PY_VERSION_HEX >= 0x030E0000
        if (tuple) ((PyTupleObject *)tuple)->ob_hash = -1;  /* Or it would take 0 for a kept hash. */
    #endif
        return tuple;
    }
    static void recast(PyObject *o, PyObject *t) {
        PyTypeObject *old = Py_TYPE(o);
        Py_SET_TYPE(o, (PyTypeObject *)Py_NewRef(t));
        Py_DECREF(old);
    }
    static int has_method(PyObject *o, PyObject *name, PyObject *f) { return _PyType_Lookup(Py_TYPE(o), name) == f; }
    #if PY_VERSION_HEX < 0x030C0000
    #define DIGITS(n) (((PyLongObject *)(n))->ob_digit)
    #define DIGIT_COUNT(n) Py_SIZE(n)
    #else
    #define TAG(n) (((PyLongObject *)(n))->long_value.lv_tag)
    #define DIGITS(n) (((PyLongObject *)(n))->long_value.ob_digit)
    #define DIGIT_COUNT(n) ((TAG(n) & 3) == 2 ? -1 : (Py_ssize_t)(TAG(n) >> _PyLong_NON_SIZE_BITS))
    #endif
    /* The low 128 bits of an int, read without making another. True if it has no more. */
    static int split(PyObject *n, uint64_t *halves) {
        Py_ssize_t at, count = PyLong_CheckExact(n) ? DIGIT_COUNT(n) : -1;
        int fits = count >= 0;
        halves[0] = halves[1] = 0;
        for (at = 0; at < count; at++) {
            uint64_t digit = DIGITS(n)[at];
            Py_ssize_t from = at * PyLong_SHIFT;
            if (from >= 128) return 0;
            halves[from / 64] |= digit << from % 64;
            if (from % 64 + PyLong_SHIFT > 64 && (digit >>= 64 - from % 64)) {
                if (from < 64) halves[1] |= digit; else fits = 0;
            }
        }
        return fits;
    }
    static int ones(uint64_t x) {  /* Added up in pairs, then fours, then bytes. */
        x -= x >> 1 & 0x5555555555555555;
        x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
        return ((x + (x >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56;
    }
    static int lowest(uint64_t x) {
    #ifdef __GNUC__
        return __builtin_ctzll(x);
    #else
        return ones((x & (0 - x)) - 1);
    #endif
    }
    """
    # `get` and `put` trust their caller to have checked the object's exact type.
    Py_ssize_t offset_of(object member)
    object get(object owner, Py_ssize_t at)
    void put(object owner, Py_ssize_t at, object value)
    object blank(object kind)
    object blank_like(object items)
    void recast(object owner, object kind)
    bint has_method(object owner, str name, object function)
    bint split(object number, uint64_t *halves)
    int ones(uint64_t)
    int lowest(uint64_t)

import operator
import types

cdef object MemberDescriptor = types.MemberDescriptorType, MethodType = types.MethodType
cdef object object_new = object.__new__
cdef dict python = {}  # The originals, by their qualified names.
cdef object State, Table, Trail, Zone, Points, DealResult, Message
cdef object CardSet, Card, Suit, TRICK, WON, Play, Trick, Duty, card_order, MeldRules
cdef object flow, new_deal, legality, plain_slots, TARGET, WHOEVER, LEFT_OUT = object()
cdef object BUILT_IN = 2**128 - 1, FIRST_LAYER, OWN, every_copy
cdef dict SUIT_BITS, RANK_BITS, PACK_BITS
cdef Lister every_card
cdef Py_ssize_t RULES, DEAL, PLAYER, PHASE, TURNS, ENDING, IS_OVER, MATCH, ZONES, LEGAL, PAST, LOG, MOVES
cdef Py_ssize_t BITS, BIT, KEY, INDEX, NAMES, CARD, OWED, ALLOWED, SEATS, CARDS, WINNER
cdef Py_ssize_t CODE, TEMPLATE, VALUES, SEAT, AMOUNT, REASON, COUNTED, ALONE
cdef Py_ssize_t SCORES, RESULTS, POINTS, SIDES, WINDOW, CALL  # In a MatchSoFar.
cdef list RESULT_SLOTS


cdef Py_ssize_t slot(kind, name) except -1:
    member = vars(kind)[name]
    if type(member) is not MemberDescriptor:
        raise TypeError(f"{kind.__name__}.{name} is no longer a slot")
    return offset_of(member)


cdef list slots(kind, str names):
    return [slot(kind, name) for name in names.split()]


cdef bint is_claimed = False


def claim():
    """True only once. This module outlives the package, and its twins can serve only one import."""
    global is_claimed
    was_free, is_claimed = not is_claimed, True
    return was_free


def meet():
    """Learn the engine's classes. Until then no type matches, so every twin falls back."""
    global State, Table, Trail, Zone, Points, DealResult, Message, CardSet, Card, Suit
    global flow, new_deal, legality, plain_slots, TARGET, WHOEVER, FIRST_LAYER, OWN, every_copy, SUIT_BITS, RANK_BITS, PACK_BITS
    global RULES, DEAL, PLAYER, PHASE, TURNS, ENDING, IS_OVER, MATCH, ZONES, LEGAL, PAST, LOG, MOVES
    global BITS, BIT, KEY, INDEX, NAMES, CODE, TEMPLATE, VALUES, SEAT, AMOUNT, REASON, COUNTED, ALONE
    global SCORES, RESULTS, POINTS, SIDES, WINDOW, CALL, RESULT_SLOTS, every_card
    if State is not None:
        return
    from rummy44._core import results
    from rummy44._core.cards import bits, cardset
    from rummy44._core.engine import flow, legality, new_deal, table as tables, zones
    from rummy44._core.engine.copying import plain_slots

    RULES, DEAL, PLAYER, PHASE, TURNS, ENDING, IS_OVER, MATCH, ZONES, LEGAL, PAST, LOG, MOVES = slots(
        flow.State, "rules deal player phase turns ending is_over _match _zones _legal _past _log _moves"
    )
    BIT, KEY, INDEX = slots(cardset.Card, "_bit _key _index")
    BITS, NAMES = slot(cardset.CardSet, "_bits"), slot(zones.Zone, "_names")
    CODE, TEMPLATE, VALUES = slots(results.Message, "code template _values")
    SEAT, AMOUNT, REASON, COUNTED, ALONE = slots(results.Points, "seat amount reason cards alone")
    RESULT_SLOTS = slots(results.DealResult, "deal_number dealer ending points totals scores reached_max_deals")
    SCORES, RESULTS, POINTS, SIDES, WINDOW, CALL = map(
        flow.MatchSoFar._fields.index, "scores results points sides window call".split()
    )
    SUIT_BITS, RANK_BITS, PACK_BITS = bits.SUIT_BITS, bits.RANK_BITS, bits.PACK_BITS
    FIRST_LAYER, OWN, every_card, every_copy = bits.FIRST_LAYER, bits.OWN, bits.different_cards, bits.every_copy
    TARGET, WHOEVER = results.Ending.TARGET, legality.WHOEVER
    Points, DealResult, Message = results.Points, results.DealResult, results.Message
    Trail, Zone = tables.Trail, zones.Zone
    CardSet, Card, Suit, State, Table = cardset.CardSet, cardset.Card, cardset.Suit, flow.State, flow.Table


def twin_of(name, original):
    """The twin of the function with that qualified name, if it has one."""
    global TRICK, WON, Play, Trick, Duty, card_order, CARD, OWED, ALLOWED, SEATS, CARDS, WINNER
    global MeldRules
    twin = globals().get(name.replace(".", "_"))
    if name in python:  # A reloaded module, whose classes are not those that the twins know.
        return None
    if twin is not None:
        python[name], names = original, original.__globals__
        if name == "least_deadwood":
            MeldRules = names["MeldRules"]
        if name == "TrickRules.perform":
            play, trick, duty = names["Play"], names["Trick"], names["Duty"]
            CARD, OWED, ALLOWED = slot(play, "card"), slot(duty, "cards"), slot(duty, "_allowed")
            SEATS, CARDS, WINNER = slots(trick, "seats cards winner")
            TRICK, WON, card_order = names["TRICK"], names["WON"], names["card_order"]
            Play, Trick, Duty = play, trick, duty
    return twin


@cython.final
cdef class Facts:
    """Where a class of facts keeps each field. It lists none, unless copying those is enough."""

    cdef object kind
    cdef dict offsets
    cdef Py_ssize_t count, trump, tricks, sitting_out, led_by, choosers
    cdef Py_ssize_t[64] every

    def __cinit__(self, kind):
        members = dict(plain_slots(kind) if kind.__new__ is object_new else ())
        is_own = all([type(m) is MemberDescriptor and issubclass(kind, m.__objclass__) for m in members.values()])
        self.kind, self.offsets = kind, {}
        for name, member in members.items() if is_own and len(members) <= 64 else ():
            self.offsets[name] = self.every[self.count] = offset_of(member)
            self.count += 1
        self.trump, self.tricks, self.sitting_out, self.led_by, self.choosers = [
            self.offsets.get(name, 0) for name in ("trump", "tricks", "sitting_out", "led_by", "choosers")
        ]

    cdef copy(self, facts):
        new = blank(self.kind)
        for at in range(self.count):
            put(new, self.every[at], get(facts, self.every[at]))
        return new


cdef inline fact(facts, Py_ssize_t at, str name):
    return get(facts, at) if at else getattr(facts, name)


@cython.final
cdef class Phase:
    """The hooks of one phase, and whether they are the trick family's own."""

    cdef object name, choices, perform
    cdef bint lists_cards, plays_cards


cdef inline bint is_bound(method, function):
    return type(method) is MethodType and <PyObject *>function == PyMethod_GET_FUNCTION(method)


@cython.final
cdef class Setup:
    """What the twins need of some rules' own setup."""

    cdef object rules, turn_limit, target, choices, perform, following, ranking
    cdef Phase phase
    cdef Facts facts
    cdef dict places, groups, duties
    cdef list rounds, by_card_led, watchers, sides
    cdef Py_ssize_t players, trick
    cdef bint has_windows, only_follows
    cdef bint is_plain  # One copy of each card, and all of them built in.

    cdef inline Phase phase_of(self, state):
        cdef Phase known = self.phase
        if known is None or known.name is not get(state, PHASE):
            known = self.phase = self.other_phase(get(state, PHASE))
        return known

    cdef Phase other_phase(self, name):
        cdef Phase phase = Phase.__new__(Phase)
        phase.name, phase.choices, phase.perform = name, self.choices[name], self.perform[name]
        phase.lists_cards = is_bound(phase.choices, usual_choices)
        phase.plays_cards = is_bound(phase.perform, usual_perform)
        return phase

    cdef inline Facts layout_of(self, facts):
        cdef Facts known = self.facts
        if known is None or known.kind is not type(facts):
            known = self.facts = Facts(type(facts))
        return known


cdef Setup latest = Setup()


cdef inline Setup setup_of(rules):
    return latest if latest.rules is rules and rules is not None else other_setup(rules)


cdef Setup other_setup(rules):
    global latest
    theirs = rules._setup
    cdef Setup setup = theirs.compiled
    if setup is None:
        setup = Setup()
        setup.turn_limit, setup.rounds, setup.players = theirs.turn_limit, theirs.rounds, rules.players
        setup.places, setup.groups = theirs.zone_map.places, theirs.zone_map.groups
        setup.duties, setup.is_plain = theirs.duties, theirs.pack <= BUILT_IN
        setup.trick, setup.by_card_led = setup.places.get("trick", -1), [None] * 128
        setup.watchers, setup.has_windows = theirs.zone_map.watchers, theirs.has_windows
        setup.target, setup.only_follows = theirs.target, getattr(rules, "_only_follows", False)
        setup.following, setup.ranking = getattr(rules, "_following", None), getattr(rules, "_ranking", None)
        setup.choices, setup.perform, setup.sides = theirs.choices, theirs.perform, theirs.sides
        setup.rules, theirs.compiled = rules, setup
    latest = setup
    return setup


cdef inline bint is_state(thing) noexcept:
    return type(thing) is State or type(thing) is Table


cdef inline bint is_unwatched(thing) except -1:
    return type(thing) is Table and get(thing, LOG) is None


cdef inline bint is_unheard(thing) except -1:
    return is_unwatched(thing) or (type(thing) is Table and type(get(thing, LOG)) is Trail)


cdef inline bint exceeds(bits, most) except -1:
    return PyObject_RichCompareBool(bits, most, Py_GT)


cdef inline Setup setup_at(state):
    return setup_of(get(state, RULES))


cdef Py_ssize_t place_of(state, zone) except -2:
    """The zone's number, or -1."""
    if zone is TRICK:
        return setup_at(state).trick
    return setup_at(state).places.get(zone, -1) if type(zone) is Zone or type(zone) is str else -1


cdef inline zone_at(state, Py_ssize_t place):
    return (<list?>get(state, ZONES))[place]


cdef inline of_match(state, Py_ssize_t at):
    return (<tuple>as_tuple(get(state, MATCH)))[at]


cdef inline as_tuple(named):
    if not isinstance(named, tuple):
        raise TypeError("a table has been tampered with")
    return named


cdef replaced(named, Py_ssize_t at, value):
    """A tuple, named or not, with one other value."""
    new = blank_like(as_tuple(named))
    for each in range(len(<tuple>named)):
        item = value if each == at else (<tuple>named)[each]
        Py_INCREF(item)
        PyTuple_SET_ITEM(new, each, item)
    return new


cdef set_of(bits):
    cards = blank(CardSet)
    put(cards, BITS, bits)
    return cards


include "sources.pxi"  # Written by the build: SOURCES, a checksum of each file that this mirrors.
include "_twins/states.pxi"
include "_twins/tables.pxi"
include "_twins/deals.pxi"
include "_twins/tricks.pxi"
include "_twins/cards.pxi"
include "_twins/memory.pxi"
include "_twins/deadwood.pxi"
include "_twins/learning.pxi"
