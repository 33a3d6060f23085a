"""One language's catalogue as JSON, from which a screen takes every word that it shows."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TypedDict

import fireflies.flashlights.words  # noqa: F401  (its terms belong in every catalogue)
from fireflies.core.errors import InvalidOptions
from fireflies.core.game import AnyGame
from fireflies.core.languages import LANGUAGES, words_of
from fireflies.core.messages import MESSAGES
from fireflies.core.phrases import KEYS, TERMS, Phrase, forms_of
from fireflies.core.po import FIELD
from fireflies.core.registry import RULE_SETS
from fireflies.core.words import param_kinds, refusal_phrase
from fireflies.hive import Hive
from fireflies.hive.firefly import FireflyRules
from fireflies.hive.firefly.registry import rule_set, words_for


class Catalogue(TypedDict):
    """Every word of one language. A list of templates has one, or one for each plural form.

    A count n takes the form `plural[n < 200 ? n : 100 + n % 100]`. `texts` are by their English,
    `keys` are the refusals and lessons, `terms` are nouns in each of their forms, and `params`
    tells which params of a refusal are counts or terms.
    """

    language: str
    languages: dict[str, str]
    plural: list[int]
    texts: dict[str, list[str]]
    keys: dict[str, list[str]]
    terms: dict[str, dict[str, str]]
    params: dict[str, dict[str, str]]


def catalogue_json(language: str, game: AnyGame | None = None) -> Catalogue:
    """A language's catalogue. With a game, it has that game's rule set, installed or not."""
    words, messages = words_of(language), dict(MESSAGES)
    phrases = {key: refusal_phrase(key) for key in messages} | KEYS
    keys = {key: words.templates(each) for key, each in phrases.items()}
    for rules in _rule_sets(game):
        for part, text in describe_rule_set(rules, language).items():
            if text:
                keys[f"hive.rules.{rules.name}.{part}"] = [_as_template(text)]
    return Catalogue(
        language=words.language,
        languages=dict(LANGUAGES),
        plural=list(words.plurals),
        texts=words.texts(),
        keys=keys,
        terms={key: dict(forms_of(words.template(term))) for key, term in TERMS.items()},
        params={k: kinds for k, text in messages.items() if (kinds := param_kinds(k, text))},
    )


def messages_in(language: str) -> dict[str, str]:
    """`MESSAGES` in a language, as plain templates for `str.format`: with no forms or plurals."""
    words = words_of(language)

    def plain(phrase: Phrase) -> str:
        if not words.has(phrase):
            return phrase.english
        return FIELD.sub(lambda f: f"{{{f[1]}}}" if f[1] else f[0], words.template(phrase))

    return {key: plain(refusal_phrase(key)) for key in MESSAGES}


def describe_rule_set(firefly: str | FireflyRules, language: str) -> dict[str, str]:
    """A rule set's `title`, `lesson` and `origin`. The last may be empty."""
    words = words_of(language)
    return {part: words.say(text) for part, text in words_for(firefly)._asdict().items()}


def _rule_sets(game: AnyGame | None) -> Iterator[FireflyRules]:
    for name in RULE_SETS.names():
        with suppress(InvalidOptions):  # another package's rule set that fails to load
            yield rule_set(name)
    if isinstance(game, Hive) and game.firefly is not None:
        yield rule_set(game.firefly)


def _as_template(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
