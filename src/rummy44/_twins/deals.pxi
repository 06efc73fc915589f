# Dealing, and scoring a deal.


def deal(rules, match, facts, chosen, log):
    cdef uint64_t[2] hand
    theirs = rules._setup
    cdef Setup setup = setup_of(rules)
    cdef list zones = list(theirs.zone_map.empty), deck
    cdef Py_ssize_t dealt = 0
    if log is not None or chosen.hands or chosen.stock or not setup.is_plain or zones[0] != 0:
        return python["deal"](rules, match, facts, chosen, log)
    seats = setup.rounds[(match.dealer + 1) % setup.players]
    deck = shuffle(theirs.cards, f"{match.seed}:{match.deal_number}:0")
    places = theirs.deal_places if theirs.deals_alike else new_deal.places_for(rules, match, facts)
    for at, seat in enumerate(seats):
        hand[0] = hand[1] = 0
        gather([deck[<Py_ssize_t>place] for place in <list?>places[at]], hand)
        zones[seat], dealt = joined(hand), dealt + len(places[at])
    zones[setup.players] = tuple(deck[dealt:])
    table = opened(make_state(rules, match, zones, facts, seats[0]), None, None)
    rules.begin(table)
    return table


def make_state(rules, match, zones, deal, player, phase="play", turns=0, ending=None, memory=None, moves=0):
    table = blank(Table)
    cdef Py_ssize_t[10] offsets = [RULES, MATCH, ZONES, DEAL, PLAYER, PHASE, TURNS, ENDING, PAST, MOVES]
    cdef tuple parts = (rules, match, list(zones), deal, player, phase, turns, ending, memory, moves)
    for at in range(10):
        put(table, offsets[at], parts[at])
    return freeze(table)


def freeze(table):
    if type(table) is not Table:
        return python["freeze"](table)
    is_ended = get(table, ENDING) is not None
    put(table, IS_OVER, is_ended and not get(table, MATCH).goes_on)
    put(table, LEGAL, () if is_ended else None)
    put(table, LOG, None)
    recast(table, State)
    return table


def Message___init__(self, code, template, /, **details):
    if type(self) is not Message or any([isinstance(value, list) for value in details.values()]):
        return python["Message.__init__"](self, code, template, **details)
    put(self, CODE, code)
    put(self, TEMPLATE, template)
    put(self, VALUES, tuple([(name, value) for name, value in details.items()]))


cdef bint is_public(reason, int depth) except -1:
    """Whether it is a message of nothing but numbers, text and other such messages."""
    if type(reason) is not Message or not depth:
        return False
    for _, detail in get(reason, VALUES):
        if type(detail) is not int and type(detail) is not str and not is_public(detail, depth - 1):
            return False
    return True


def Points___init__(self, seat, amount, reason, *, cards=(), alone=False):
    if type(cards) is list:
        cards = checked_cards(cards)
    if type(self) is Points and (type(cards) is tuple or type(cards) is CardSet) and is_public(reason, 2):
        fill_points(self, seat, amount, reason, cards, alone)
    else:
        python["Points.__init__"](self, seat, amount, reason, cards=cards, alone=alone)


cdef fill_points(points, seat, amount, reason, cards, alone):
    put(points, SEAT, seat)
    put(points, AMOUNT, amount)
    put(points, REASON, reason)
    put(points, COUNTED, cards)
    put(points, ALONE, alone)
    return points


def award_all(table, lines):
    for points in lines:
        table.award(points)


def Table_award(self, points):
    if not is_unheard(self) or type(points) is not Points or of_match(self, CALL) is not None:
        return python["award_all"](self, (points,))
    rules, scorer, amount = get(self, RULES), get(points, SEAT), get(points, AMOUNT)
    cdef Setup setup = setup_of(rules)
    if type(amount) is not int or type(scorer) is not int or not 0 <= scorer < setup.players or get(points, ALONE):
        return python["award_all"](self, (points,))
    if not amount or get(self, ENDING) is TARGET:
        return
    scores, sheet = of_match(self, SCORES), of_match(self, POINTS)
    for seat in (of_match(self, SIDES) or setup.sides)[scorer]:
        line = points
        if seat != scorer:
            line = fill_points(blank(Points), seat, amount, get(points, REASON), get(points, COUNTED), False)
        scores, sheet = replaced(scores, seat, scores[seat] + amount), with_one_more(sheet, line)
    put(self, MATCH, replaced(replaced(get(self, MATCH), SCORES, scores), POINTS, sheet))
    if setup.target is not None and rules.sudden_death and max(scores) >= setup.target:
        if rules._setup.target_is_reached(get(self, MATCH)):
            put(self, ENDING, TARGET)


def _file_result(table, reached_max_deals):
    if not is_unwatched(table):
        return python["_file_result"](table, reached_max_deals)
    match, totals, result = get(table, MATCH), [0] * setup_at(table).players, blank(DealResult)
    for points in match.points:
        totals[points.seat] += points.amount
    fields = match.deal_number, match.dealer, get(table, ENDING), match.points, tuple(totals), match.scores
    for at, value in enumerate((*fields, reached_max_deals)):
        put(result, RESULT_SLOTS[at], value)
    put(table, MATCH, replaced(match, RESULTS, match.results.then(result)))
