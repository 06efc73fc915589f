# The trick-taking loop.


cdef inline ranking_of(rules, state):
    fixed = setup_of(rules).ranking
    return rules.ranking_in(state.deal) if fixed is None else fixed


cdef inline bint has_any(seats) except -1:
    return len(<tuple>seats) if type(seats) is tuple else bool(seats)


def TrickRules_duties(self, state):
    follow = duties_to_follow(self, state) if setup_of(self).only_follows else None
    return python["TrickRules.duties"](self, state) if follow is None else follow


cdef duties_to_follow(self, state):
    """Empty only on lead, and None if it is not the usual case."""
    cdef tuple cards, known
    cdef Py_ssize_t led
    cdef Setup setup = setup_at(state) if is_state(state) else None
    if setup is None or setup.trick < 0 or not setup.is_plain:
        return None
    if type(trick := zone_at(state, setup.trick)) is not tuple:
        return None
    if not (cards := trick):
        return cards
    following, ranking, deal = setup_of(self).following, ranking_of(self, state), get(state, DEAL)
    trump = fact(deal, setup.layout_of(deal).trump, "trump")
    led = get(cards[0], INDEX) if type(cards[0]) is Card else cards[0]._index
    known = setup.by_card_led[led]
    if known is not None and known[0] is following and known[1] is ranking and known[2] is trump:
        return known[3]
    if duties := setup.duties.get((cards[0]._key, following, ranking, trump)):
        setup.by_card_led[led] = following, ranking, trump, duties
    return duties or None


def TrickRules_choices(self, state):
    return playable(self, state)


cdef playable(self, state):
    cdef uint64_t[2] hand
    if not is_state(state):
        return python["TrickRules.choices"](self, state)
    if has_any(fact(deal := get(state, DEAL), setup_at(state).layout_of(deal).choosers, "choosers")):
        return python["TrickRules.choices"](self, state)
    follow = duties_to_follow(self, state) if has_method(self, "duties", usual_duties) else None
    if follow is None or not split(zone_at(state, get(state, PLAYER)), hand):
        return for_each_card(state, Play, self.duties(state))
    if not narrow(hand, follow) and not setup_of(self).only_follows:
        narrow(hand, self.duties_if_void(state) if follow else self.duties_to_lead(state))
    return each_of(Play, hand)


def TrickRules_perform(self, table, action):
    return play_card(self, table, action)


cdef play_card(self, table, action):
    if type(action) is not Play or not is_unheard(table):
        return python["TrickRules.perform"](self, table, action)
    cdef Setup setup = setup_of(self)
    cdef Facts layout = setup.layout_of(deal := get(table, DEAL))
    if has_any(fact(deal, layout.choosers, "choosers")):
        return python["TrickRules.perform"](self, table, action)
    cdef Py_ssize_t laid = lay(table, get(action, CARD), TRICK)
    if laid == 1 and fact(deal, layout.led_by, "led_by") != get(table, PLAYER):
        note(table, {"led_by": get(table, PLAYER)})
    out = fact(deal, layout.sitting_out, "sitting_out")
    if laid < setup.players and not has_any(out):
        return pass_turn(table, None)
    seats = setup.rounds[(<Py_ssize_t>get(table, PLAYER) + 1) % setup.players]
    if out and laid < len(seats := tuple([seat for seat in seats if seat not in out])):
        return pass_turn(table, seats[0])
    cards = zone_at(table, place_of(table, TRICK))
    if type(cards) is not tuple:
        cards = table.pile(TRICK)
    is_usual = has_method(self, "winning_card", usual_winner)
    winner = seats[winning_card(self, table, cards) if is_usual else self.winning_card(table, cards)]
    trick = blank(Trick)
    put(trick, SEATS, seats)
    put(trick, CARDS, cards)
    put(trick, WINNER, winner)
    tricks = with_one_more(tuple(fact(deal, layout.tricks, "tricks")), trick)
    if get(table, DEAL) is deal and layout.tricks and layout.led_by:
        put(deal := layout.copy(deal), layout.tricks, tricks)
        put(deal, layout.led_by, winner)
        put(table, DEAL, deal)
    else:
        note(table, {"tricks": tricks, "led_by": winner})
    pass_turn(table, winner)
    return self.take_trick(table, trick)


def TrickDeal_tricks_won(self, *seats):
    cdef Py_ssize_t count = 0
    for trick in self.tricks:
        count += (get(trick, WINNER) if type(trick) is Trick else trick.winner) in seats
    return count


cdef tuple latest_order = (None, None, None)


def TrickRules_winning_card(self, state, cards):
    return winning_card(self, state, cards)


cdef winning_card(self, state, cards):
    global latest_order
    ranking, known = ranking_of(self, state), latest_order
    deal = get(state, DEAL) if is_state(state) else state.deal
    trump = fact(deal, setup_of(self).layout_of(deal).trump, "trump")
    if known[0] is not ranking or known[1] is not trump:
        known = latest_order = ranking, trump, card_order(ranking, trump)
    return winner_of(known[2], cards)


def TrickRules_take_trick(self, table, trick):
    if type(table) is not Table or type(trick) is not Trick:
        return python["TrickRules.take_trick"](self, table, trick)
    draw(table, TRICK, zone_of(WON, get(trick, WINNER)), len(get(trick, CARDS)), False)
    for seat in get(trick, SEATS):
        if not zone_at(table, seat):
            return table.end_deal()


cdef object usual_choices = TrickRules_choices, usual_perform = TrickRules_perform
cdef object usual_duties = TrickRules_duties, usual_winner = TrickRules_winning_card


def CardOrder_winner(self, cards):
    return winner_of(self, cards)


cdef winner_of(self, cards):
    cdef dict places = self._places
    cdef Py_ssize_t best = 0, at, suit, best_suit = 0
    if type(cards) is not tuple or not cards:
        return python["CardOrder.winner"](self, cards)
    for at, card in enumerate(<tuple>cards):
        if type(card) is not Card or (place := places.get(get(card, KEY))) is None:
            return python["CardOrder.winner"](self, cards)
        _, strength, suit = <tuple?>place
        if not at or (exceeds(strength, most) if suit == best_suit else not suit):
            best, best_suit, most = at, suit, strength
    return best
