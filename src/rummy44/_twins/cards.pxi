# Sets of cards, lists of actions, and the shuffle.


@cython.final
cdef class Lister:
    """One kept value for each different built-in card among some bits, in pack order."""

    cdef object make, card_at
    cdef list kept
    cdef uint64_t[2] made

    def __cinit__(self, make, card_at):
        self.make, self.card_at, self.kept = make, card_at, [None] * 128

    def __call__(self, bits):
        cdef uint64_t[2] halves
        split(operator.index(bits), halves)
        return self.listed(halves)

    cdef tuple listed(self, uint64_t *halves):
        cdef Py_ssize_t half, index, count = 0
        cdef uint64_t rest
        for half in range(2):  # First, as making a value may run code that must see no half tuple.
            while rest := halves[half] & ~self.made[half]:
                index = 64 * half + lowest(rest)
                self.kept[index] = self.make(self.card_at[index])
                self.made[half] |= <uint64_t>1 << index % 64
        cdef tuple values = PyTuple_New(ones(halves[0]) + ones(halves[1]))
        for half in range(2):
            rest = halves[half]
            while rest:
                value = self.kept[64 * half + lowest(rest)]
                Py_INCREF(value)
                PyTuple_SET_ITEM(values, count, value)
                rest, count = rest & (rest - 1), count + 1
        return values


def per_card(make):
    return Lister(make, python["per_card"].__globals__["CARD_AT"])


def CardAction_each(cls, cards, /, **fields):
    cdef uint64_t[2] halves
    if type(cards) is list and not fields and (bits := bits_of(cards)) is not None:
        cards = set_of(bits)
    if fields or type(cards) is not CardSet or type(lister := cls._for_bits) is not Lister:
        return python["CardAction.each"](cls, cards, **fields)
    split(get(cards, BITS), halves)
    return (<Lister>lister).listed(halves)


cdef bits_of(cards):
    """The bits of a plain set, or of a list of different built-in cards. Otherwise None."""
    cdef uint64_t[2] halves = [0, 0]
    if type(cards) is CardSet:
        return get(cards, BITS)
    if type(cards) is list or type(cards) is tuple:
        return joined(halves) if gather(cards, halves) else None


cdef bint gather(cards, uint64_t *halves) except -1:
    """False unless they are different built-in cards."""
    cdef uint64_t index
    for card in cards:
        if type(card) is not Card or (index := get(card, INDEX)) > 127:
            return False
        if holds(halves, index):
            return False
        halves[index // 64] |= <uint64_t>1 << index % 64
    return True


cdef joined(uint64_t *halves):
    return <object>halves[1] << 64 | halves[0] if halves[1] else halves[0]


cdef inline bint holds(uint64_t *halves, uint64_t index) noexcept:
    return halves[index // 64] >> index % 64 & 1


def CardSet___and__(self, other):
    if type(self) is CardSet and (theirs := bits_of(other)) is not None:
        return set_of(get(self, BITS) & theirs)
    return python["CardSet.__and__"](self, other)


def CardSet___or__(self, other):
    if type(self) is CardSet and (theirs := bits_of(other)) is not None:
        return set_of(get(self, BITS) | theirs)
    return python["CardSet.__or__"](self, other)


def CardSet_of_suit(self, *suits):
    cdef uint64_t[2] held, some, kinds = [0, 0]
    if type(self) is not CardSet:
        return python["CardSet.of_suit"](self, *suits)
    split(get(self, BITS), held)
    for suit in suits:
        split(PACK_BITS.get(suit, 0) if type(suit) is Suit else 0, some)
        is_of_this_pack = held[0] & some[0] or held[1] & some[1]
        if not is_of_this_pack and (self or type(suit) is not Suit):  # It may be an error.
            return python["CardSet.of_suit"](self, *suits)
        split(SUIT_BITS.get(suit, 0), some)
        kinds[0], kinds[1] = kinds[0] | some[0], kinds[1] | some[1]
    return only(self, kinds)


def CardSet_of_rank(self, *ranks):
    cdef uint64_t[2] some, kinds = [0, 0]
    if type(self) is not CardSet:
        return python["CardSet.of_rank"](self, *ranks)
    for rank in ranks:
        if type(rank) is not int:
            return python["CardSet.of_rank"](self, *ranks)
        split(RANK_BITS.get(rank, 0), some)
        kinds[0], kinds[1] = kinds[0] | some[0], kinds[1] | some[1]
    return only(self, kinds)


cdef only(cards, uint64_t *kinds):
    cdef uint64_t[2] held
    if not split(get(cards, BITS), held):
        return set_of(every_copy(get(cards, BITS), joined(kinds)))
    held[0], held[1] = held[0] & kinds[0], held[1] & kinds[1]
    return set_of(joined(held))


def CardSet___iter__(self):
    cdef uint64_t[2] halves
    if type(self) is CardSet and split(get(self, BITS), halves):
        return iter(every_card.listed(halves))
    return python["CardSet.__iter__"](self)


def checked_cards(cards):
    if (type(cards) is tuple or type(cards) is list) and all([type(card) is Card for card in cards]):
        return tuple(cards)
    return tuple(cards) if type(cards) is CardSet else python["checked_cards"](cards)


def Meld_takes(self):
    return takes if (takes := self._takes) is not None else python["Meld.takes"](self)


def Card___hash__(self):
    return self._index


def CardSet___sub__(self, other):
    if type(self) is CardSet and (mine := get(self, BITS)) <= BUILT_IN:
        if (theirs := bits_of(other)) is not None:
            return set_of(mine ^ mine & theirs)
    return python["CardSet.__sub__"](self, other)


def CardSet___contains__(self, card):
    return type(card) is Card and self._bits & get(card, BIT) != 0


def CardSet___ge__(self, other):
    if type(self) is CardSet and type(other) is CardSet:
        return get(self, BITS) & get(other, BITS) == get(other, BITS)
    return python["CardSet.__ge__"](self, other)


def CardSet___len__(self):
    cdef uint64_t[2] halves
    if type(self) is CardSet and split(get(self, BITS), halves):
        return ones(halves[0]) + ones(halves[1])
    return self._bits.bit_count()


def CardSet___bool__(self):
    return get(self, BITS) != 0 if type(self) is CardSet else self._bits != 0


def add(bits, cards):
    more = bits_of(cards) if type(bits) is int else None
    return python["add"](bits, cards) if more is None or bits & more else bits | more


def from_bits(value):
    return python["from_bits"](value) if CardSet is None else set_of(value)


def plain_bits(cards):
    return type(cards) is not CardSet and bits_of(cards) or python["plain_bits"](cards)


def remove(bits, cards):
    fewer = bits_of(cards) if type(bits) is int and not exceeds(bits, FIRST_LAYER) else None
    return python["remove"](bits, cards) if fewer is None else bits ^ bits & fewer


def bits_in(cards):
    bits = bits_of(cards) if type(cards) is not CardSet else None
    return python["bits_in"](cards) if bits is None else bits


def bits_at(deck, places):
    bits = bits_of([deck[place] for place in places])
    return python["bits_at"](deck, places) if bits is None else bits


def shuffle(cards, label):
    if type(cards) is not tuple or len(cards) > 128 or type(label) is not str:
        return python["shuffle"](cards, label)
    cdef Py_ssize_t count = len(cards), at, to
    cdef bytes digest = python["shuffle"].__globals__["shake_256"](label.encode()).digest(8 * count)
    cdef uint64_t[128] keys
    cdef unsigned char[128] order
    cdef uint64_t key
    cdef const unsigned char *data = digest
    if len(digest) != 8 * count:
        return python["shuffle"](cards, label)
    for at in range(count):  # An insertion sort, which is stable, as Python's is.
        key = 0
        for to in range(8):
            key = key << 8 | data[8 * at + to]
        to = at
        while to and keys[to - 1] > key:
            keys[to], order[to] = keys[to - 1], order[to - 1]
            to -= 1
        keys[to], order[to] = key, at
    return [(<tuple>cards)[order[at]] for at in range(count)]
