"""Drills have one best answer, in whichever suits they are asked."""

import pytest

from euchre.actions import read_action
from euchre.coach.drills import Drill, Theme, drill_from, in_other_suits, marked, mined
from euchre.players import expert
from euchre.players.forecast import Outlook
from tests.players.positions import holding, random_decisions, view_of
from tests.support.games import dealt, played


@pytest.mark.parametrize("theme", Theme)
def test_every_stored_drill_is_of_its_theme_and_the_expert_agrees_in_any_suits(theme):
    assert len(mined()[theme]) == 20
    for number, text in enumerate(mined()[theme]):
        drill = Drill.from_text(in_other_suits(text, number))
        equals = Outlook(drill.view).stand_ins
        assert drill.theme is theme and Drill.from_text(text).as_text() == text
        assert equals[expert.choose(drill.view, number)] == equals[drill.answer]
        assert not marked(drill, drill.tempting)[0]


def test_the_suits_change_in_seven_ways_that_keep_the_left_bower():
    text = mined()[Theme.NEXT][0]
    drills = [
        Drill.from_text(each) for each in (text, *(in_other_suits(text, n) for n in range(7)))
    ]
    assert len({drill.view.cards for drill in drills}) == 8
    assert len({round(Outlook(drill.view).worth(drill.answer), 1) for drill in drills}) <= 2


def test_a_clear_mistake_makes_a_drill_and_a_close_choice_does_not():
    loner = holding("Jh Jd Ah Kh Qh", "9h", seat=1)
    assert str(drill_from(loner, read_action("order"), 0).answer) == "order alone"
    assert drill_from(loner, read_action("order alone"), 0) is None
    hands = "Jh Ah Kh Ac 9d/Jd 9h Qs Ts Td/As Ks Kc Qc Kd/9s Js 9c Tc Ad"
    equal_cards = played(dealt(hands, "Qh"), "pass, pass, pass, order, discard 9d, Qs")
    assert drill_from(equal_cards, read_action("play As"), 0) is None


@pytest.mark.slow
def test_a_drill_from_any_game_is_stored_as_the_same_decision():
    sizes = set()
    for number, game in enumerate(random_decisions(21, 12, hands=1)):
        view = view_of(game)
        if drill := drill_from(game, min(view.legal, key=Outlook(view).worth), number):
            again = Drill.from_text(drill.as_text()).view
            assert (again.cards, again.legal, again.score) == (view.cards, view.legal, view.score)
            other = Drill.from_text(in_other_suits(drill.as_text(), number))
            assert other.answer in other.view.legal
            sizes.add(game.rules.players)
    assert len(sizes) >= 3
