"""The simulation is only as good as the bugs that it catches."""

import pytest
from msgspec.structs import replace

from qtgames.games.duel.state import DuelState
from qtgames.games.gomoku.rules import GomokuState
from qtgames.games.mazewar.rules import state as mazewar
from qtgames.games.scrabble.rules import judging
from qtgames.games.scrabble.tile_sets import ENGLISH
from qtgames.games.values import Sealed
from qtgames.session import action_handlers, partition_policy, pending_requests, referee, replica
from qtgames.session.messages import Event, Request
from qtgames.session.vault import SeatVault
from qtgames.transports.p2p import forwarding, peer, strangers
from tests.simulation import process, world
from tests.simulation.audit import NoAudit
from tests.simulation.timeline import Broken
from tests.simulation.world import simulate


def replicas_skip_a_change(patch):
    real = replica.apply_change
    patch.setattr(
        replica, "apply_change", lambda g, copy, c: copy if copy.seq == 20 else real(g, copy, c)
    )


def requests_taken_are_forgotten_in_a_handover(patch):
    real = referee.Referee.open

    def forgetful(self, now_s):
        self.copy = replace(self.copy, taken={})
        real(self, now_s)

    patch.setattr(referee.Referee, "open", forgetful)


def stale_moves_are_judged(patch):
    real = action_handlers._move
    patch.setattr(
        action_handlers,
        "_move",
        lambda d, sender, m: real(d, sender, replace(m, stamp=d.copy.stamp)),
    )


def a_new_referee_waits_for_nobody(patch):
    patch.setattr(peer, "GATHER_S", 0.0)


def nothing_is_resent(patch):
    real = replica.Replica._on_snapshot

    def silent(self, copy, now_s):
        outcomes = real(self, copy, now_s)
        self._mail = [mail for mail in self._mail if not isinstance(mail, Request)]
        return outcomes

    patch.setattr(replica.Replica, "_on_snapshot", silent)


def a_missed_refusal_reads_as_success(patch):
    patch.setattr(pending_requests.PendingRequests, "_doubt", lambda self, copy, pending: None)


def requests_stay_posted(patch):
    real = peer.Peer._withdraw_answered
    patch.setattr(
        peer.Peer, "_withdraw_answered", lambda self, a: isinstance(a, Event) or real(self, a)
    )


def a_referee_never_steps_down(patch):
    real = peer.choose

    def stubborn(me, visible, seated, *, patient):
        return me if visible[me].follows == me else real(me, visible, seated, patient=patient)

    patch.setattr(peer, "choose", stubborn)


def tiles_are_drawn_from_a_full_bag(patch):
    patch.setattr(
        judging, "shuffled_bag", lambda s, racks, rng: "".join(rng.sample(ENGLISH.full, 7))
    )


def racks_travel_in_clear(patch):
    patch.setattr(SeatVault, "seal", lambda self, player, text: Sealed.in_clear(text))


def a_hit_scores_ten(patch):
    patch.setattr(mazewar, "HIT_GAIN", 10)


def only_the_witness_looks(patch):
    patch.setattr(world, "Audit", lambda world: NoAudit())


def a_side_that_is_cut_off_decides_for_all(patch):
    patch.setattr(
        partition_policy.MajorityPolicy, "check", lambda self, draft, sender, action: None
    )
    only_the_witness_looks(patch)


def nobody_calls_the_roll(patch):
    patch.setattr(referee.Referee, "needs_roll_call", lambda self, action: False)


def a_game_that_loses_a_meeting_is_dropped(patch):
    patch.setattr(replica, "losing_branch", lambda loser, winner: None)


def sessions_of_one_name_merge(patch):
    def only_branches(one, other):
        return one != other and one[:4] == other[:4]

    for module in peer, strangers:
        patch.setattr(module, "differ", only_branches)
    patch.setattr(partition_policy.MajorityPolicy, "keeps_apart", lambda self, mine, theirs: False)


def only_direct_links_carry_streams(patch):
    real = forwarding.Forwarder.open
    patch.setattr(
        forwarding.Forwarder,
        "open",
        lambda self, detour, end: real(self, detour, end) if detour.hops == 2 else None,
    )


def a_move_in_doubt_is_refused_in_a_pause(patch):
    patch.setattr(pending_requests, "_is_turn", lambda game, action: False)
    only_the_witness_looks(patch)


def a_move_is_confirmed_before_it_is_written(patch):
    patch.setattr(process.Process, "confirmation_awaits_the_disk", False)


def a_clock_stays_with_its_colour(patch):
    patch.setattr(
        DuelState, "with_sides_swapped", lambda self: replace(self, players=self.players[::-1])
    )


def some_screens_run_ahead(patch):
    real = replica.Replica.copy_at

    def hasty(self, now_s):
        return real(self, now_s + 2 * (self.key < "8"))

    patch.setattr(replica.Replica, "copy_at", hasty)


def nothing_is_a_foul(patch):
    patch.setattr(GomokuState, "foul_at", lambda self, square: None)


@pytest.mark.parametrize(
    ("plant", "finding"),
    [
        (a_clock_stays_with_its_colour, "the clock of"),
        (some_screens_run_ahead, "is shown the clocks"),
        (nothing_is_a_foul, "allowed a foul"),
    ],
)
def test_a_bug_planted_in_the_later_options_is_caught(monkeypatch, plant, finding):
    plant(monkeypatch)
    with pytest.raises(Broken, match=finding):
        for seed in range(200):
            simulate("gomoku", seed, later=True)


@pytest.mark.parametrize(
    ("plant", "game", "finding"),
    [
        (replicas_skip_a_change, "take4", "promise 1"),
        (requests_taken_are_forgotten_in_a_handover, "take4", "promise 2"),
        (stale_moves_are_judged, "gomoku", "promise 3"),
        (a_new_referee_waits_for_nobody, "take4", "promise 4"),
        (nothing_is_resent, "take4", "is told|never heard"),
        (a_missed_refusal_reads_as_success, "gomoku", "was taken"),
        (requests_stay_posted, "take4", "tuple"),
        (a_referee_never_steps_down, "take4", "referees after healing"),
        (tiles_are_drawn_from_a_full_bag, "scrabble", "tiles came from nowhere"),
        (racks_travel_in_clear, "scrabble", "was sent a rack"),
        (a_hit_scores_ten, "mazewar", "scores do not follow"),
        (a_side_that_is_cut_off_decides_for_all, "gomoku", "promise 9"),
        (nobody_calls_the_roll, "scrabble", "promise 9"),
        (a_game_that_loses_a_meeting_is_dropped, "gomoku", "promise 10"),
        (sessions_of_one_name_merge, "gomoku", "promise 11"),
        (only_direct_links_carry_streams, "gomoku", "promise 12"),
        (a_move_in_doubt_is_refused_in_a_pause, "gomoku", "promise 13"),
        (a_move_is_confirmed_before_it_is_written, "gomoku", "promise 13"),
    ],
)
def test_a_planted_bug_is_caught(monkeypatch, plant, game, finding):
    plant(monkeypatch)
    with pytest.raises(Broken, match=finding):
        for seed in range(200):
            simulate(game, seed)
