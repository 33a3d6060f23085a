"""Guesses which tests will kill a mutant, so that it meets those before its time is up."""

import functools
import inspect
import re
from collections import Counter, defaultdict


def words_in(text):
    return set(re.findall(r"[a-z]{3,}", text.lower()))


@functools.cache
def body_of(function):
    return inspect.getsource(function).partition("def ")[2]


def params_of(test):
    try:
        return repr(test.callspec.params)[:2000]
    except (AttributeError, ValueError):  # it has none, or an integer that is too long to print
        return ""


class Suspects:
    """Ranks tests, which are known by their numbers.

    A clue is a set of tests, such as those that reach a line or that use a word. Its weight is
    shared among them, so a clue that few tests have counts for most.
    """

    def __init__(self, tests, costs, reach):
        self.costs, self.reach = costs, reach
        self.families = [test.nodeid.partition("[")[0] for test in tests]
        self.killers = defaultdict(set)
        self.using = defaultdict(set)
        for number, test in enumerate(tests):
            for word in words_in(f"{test.nodeid} {params_of(test)} {body_of(test.function)}"):
                self.using[word].add(number)

    def ranked(self, mutant):
        """The tests that reach a mutant, those first that are likeliest to kill it for the cost."""
        reach = self.reach.get(mutant.path.resolve(), {})
        near, far = (
            {reach[line] for line in lines if line in reach}
            for lines in (mutant.statement, mutant.lines[1:])
        )
        tests = frozenset().union(*(near or far))
        changes = mutant.changes()
        before, after = (" ".join(line for s, line in changes if s == sign) for sign in "-+")
        lost = words_in(" ".join(set(re.findall(r"\w+", before)) - set(re.findall(r"\w+", after))))
        clues = [
            (2, [tests]),
            (2, near),
            (2, far),
            (1, [self.using[word] for word in words_in(f"{mutant.path.stem} {mutant.name}")]),
            (3, [self.using[word] for word in words_in(before)]),
            (4, [self.using[word] for word in lost]),
            (6, [self.killers[place] for place in places_of(mutant)]),
        ]
        merits = Counter()
        for weight, sets in clues:
            sets = [found for each in sets if (found := tests & each)]
            for each in sets:
                merits.update(dict.fromkeys(each, weight / len(sets) / len(each)))
        # The cases of one test are much alike, so each is less promising than the one before.
        cases, rank = Counter(), {}
        for test in sorted(tests, key=lambda test: (self.costs[test] / merits[test], test)):
            cases[self.families[test]] += 1
            rank[test] = self.costs[test] / merits[test] * cases[self.families[test]] ** 0.7
        return sorted(rank, key=rank.get)

    def note_kill(self, mutant, test):
        for place in places_of(mutant):
            self.killers[place].add(test)


def places_of(mutant):
    """A mutant's file, function and statement."""
    return [(mutant.path, lines) for lines in (None, mutant.lines, mutant.statement)]
