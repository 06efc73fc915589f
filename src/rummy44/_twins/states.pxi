# Rules, and reading a state.


def Rules_legal_actions(self, state):
    if type(state) is not State or get(state, RULES) is not self:
        return python["Rules.legal_actions"](self, state)
    legal = get(state, LEGAL)
    if legal is None:
        legal = choices(state)
        if not <tuple>legal:
            raise flow.stuck(state)
        put(state, LEGAL, legal)
    return legal


cdef tuple choices(state):
    cdef Phase phase = setup_at(state).phase_of(state)
    return tuple(playable(get(state, RULES), state) if phase.lists_cards else phase.choices(state))


def Rules_apply(self, state, action, *, seat=LEFT_OUT):
    if seat is LEFT_OUT:
        seat = WHOEVER
    if type(state) is not State:
        return python["Rules.apply"](self, state, action, seat=seat)
    legal = get(state, LEGAL) if seat is WHOEVER and get(state, RULES) is self else None
    for listed in <tuple>legal if type(legal) is tuple else ():
        if listed is action:
            break
    else:
        state, listed = legality.legal_move(self, state, action, seat)
    table = opened(state, listed, None)
    perform(table, listed)
    if type(table) is not Table or has_ended(table, setup_of(self).turn_limit):
        return flow.settle(table)
    put(table, LEGAL, None)
    put(table, IS_OVER, False)
    recast(table, State)
    return table


def open_table(state, action, log):
    return opened(state, action, log) if is_state(state) else python["open_table"](state, action, log)


cdef opened(state, action, log):
    cdef Py_ssize_t[6] kept = [RULES, DEAL, PLAYER, PHASE, TURNS, MATCH]
    table = blank(Table)
    for at in range(6):
        put(table, kept[at], get(state, kept[at]))
    put(table, ZONES, PyList_GetSlice(<list?>get(state, ZONES), 0, 2**30))
    put(table, PAST, (state, action))
    put(table, ENDING, None)
    put(table, LOG, log)
    put(table, MOVES, get(state, MOVES) if action is None else get(state, MOVES) + 1)
    return table


def carry_out(table, action):
    perform(table, action) if type(table) is Table else python["carry_out"](table, action)


cdef perform(table, action):
    """In a window, each card that is set aside but the last."""
    cdef Setup setup = setup_at(table)
    cdef tuple seats
    if not setup.has_windows or (window := of_match(table, WINDOW)) is None:
        phase = setup.phase_of(table)
        return play_card(setup.rules, table, action) if phase.plays_cards else phase.perform(table, action)
    _, seats, cards, made, _ = <tuple>as_tuple(window)
    seat = get(table, PLAYER)
    if cards is not None and seat in seats and made[(at := seats.index(seat))] < cards:
        made = replaced(made, at, made[at] + 1)
        for owing in range(len(seats)):
            if made[owing] < cards:
                setup.phase_of(table).perform(table, action)
                put(table, TURNS, get(table, TURNS) + (made[at] == cards))
                put(table, MATCH, replaced(get(table, MATCH), WINDOW, replaced(window, 3, made)))
                put(table, PLAYER, seats[owing])
                return
    python["carry_out"](table, action)


cdef inline bint has_ended(table, last_turn) except -1:
    return get(table, ENDING) is not None or not exceeds(last_turn, get(table, TURNS))


def play_on(table, rng, policy, most, last_turn):
    if type(table) is not Table:
        return python["play_on"](table, rng, policy, most, last_turn)
    cdef tuple legal
    random = rng.random
    for _ in range(most):
        if type(table) is not Table or has_ended(table, last_turn):
            break
        legal = choices(table)
        if not legal:
            raise flow.stuck(table)
        if policy is None:
            perform(table, legal[int(random() * len(legal))])
            continue
        action = policy(table, legal, rng)
        for listed in legal:
            if listed is action:
                break
        else:
            python["play_on"].__globals__["_check_among"](legal, action)
        perform(table, action)


def MatchStatus_deal_number(self):
    return self._match.deal_number


def MatchStatus_dealer(self):
    return self._match.dealer


def MatchStatus_side_of(self, seat):
    if is_state(self) and type(seat) is int and 0 <= seat < setup_at(self).players:
        return (of_match(self, SIDES) or setup_at(self).sides)[seat]
    return python["MatchStatus.side_of"](self, seat)


def MatchStatus_eldest(self):
    return (self._match.dealer + 1) % self.rules.players


def State_seats_with_cards(self, first=0):
    if not is_state(self) or type(first) is not int:
        return python["State.seats_with_cards"](self, first)
    cdef Setup setup = setup_at(self)
    return tuple([seat for seat in setup.rounds[first % setup.players] if zone_at(self, seat)])


def State_hands(self):
    if is_state(self) and setup_at(self).is_plain:
        hands = get(self, ZONES)[: setup_at(self).players]
        if type(hands[0]) is int:
            return tuple([set_of(hand) for hand in hands])
    return python["State.hands"](self)


def State_hand(self):
    cdef uint64_t[2] halves
    if is_state(self):
        hand = zone_at(self, get(self, PLAYER))
        if split(hand, halves) or (type(hand) is int and not hand & OWN):
            return set_of(hand)
    return python["State.hand"](self)


def State_cards(self, zone):
    cdef uint64_t[2] some, every = [0, 0]
    cdef Setup setup
    if is_state(self) and (type(zone) is Zone or type(zone) is str):
        setup = setup_at(self)
        place = setup.places.get(zone)
        span = setup.groups.get(zone) if place is None else slice(place, place + 1)
        if setup.is_plain and span is not None:
            for held in <list?>get(self, ZONES)[span]:
                if not split(held, some):
                    break
                every[0], every[1] = every[0] | some[0], every[1] | some[1]
            else:
                return set_of(joined(every))
    return python["State.cards"](self, zone)


def State_pile(self, zone):
    cdef uint64_t[2] halves
    if is_state(self) and (place := place_of(self, zone)) >= 0:
        if type(held := zone_at(self, place)) is tuple:
            return held
        if split(held, halves) and setup_at(self).is_plain:
            return every_card.listed(halves)
    return python["State.pile"](self, zone)


def State_size(self, zone):
    if is_state(self) and (place := place_of(self, zone)) >= 0:
        return size_of(zone_at(self, place))
    return python["State.size"](self, zone)


cdef Py_ssize_t size_of(held) except -1:
    cdef uint64_t[2] halves
    if split(held, halves):
        return ones(halves[0]) + ones(halves[1])
    return held.bit_count() if type(held) is int else len(held)


def State_for_each_card(self, kind, duties=()):
    if not is_state(self):
        return python["State.for_each_card"](self, kind, duties)
    return for_each_card(self, kind, duties)


cdef for_each_card(state, kind, duties):
    cdef uint64_t[2] hand
    if not split(zone_at(state, get(state, PLAYER)), hand):
        return python["State.for_each_card"](state, kind, duties)
    narrow(hand, duties)
    return each_of(kind, hand)


cdef bint narrow(uint64_t *hand, duties) except -1:
    """To what the first duty that can be met allows. False if none can."""
    cdef uint64_t[2] some
    for duty in duties:
        is_usual = type(duty) is Duty and type(owed := get(duty, OWED)) is CardSet
        split(get(owed, BITS) if is_usual else duty.cards._bits, some)
        if hand[0] & some[0] or hand[1] & some[1]:
            split(get(duty, ALLOWED) if is_usual else duty._allowed, some)
            hand[0], hand[1] = hand[0] & some[0], hand[1] & some[1]
            return True
    return False


cdef inline each_of(kind, uint64_t *hand):
    lister = kind._for_bits
    return (<Lister>lister).listed(hand) if type(lister) is Lister else lister(joined(hand))


def Zone___getitem__(self, seat):
    return zone_of(self, seat)


cdef zone_of(self, seat):
    if type(self) is Zone and type(seat) is int and (name := (<dict?>get(self, NAMES)).get(seat)):
        return name
    return python["Zone.__getitem__"](self, seat)
