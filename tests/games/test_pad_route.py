from django.test import Client

from tests.support.entries import adjust, bid, tricks, whole


def send(client, game, *gestures, **more):
    body = {"gestures": gestures, **more}
    return client.post(f"{game.url}pad/", body, "application/json").json()


def test_gestures_are_taken_up_to_the_first_refusal(api, phone):
    game = api.start()
    reply = send(phone, game, [bid(1, 0, 1)], [bid(1, 0, 2)], [bid(1, 1, 0)])
    assert (reply["accepted"], reply["refusal"]["code"]) == (1, "conflict")
    assert reply["state"]["hands"][0]["bids"] == {"0": 1}


def test_the_plan_is_sent_only_when_the_pad_lacks_it(api, phone):
    game = api.start()
    state = send(phone, game)["state"]
    assert "plan" in state
    assert "plan" not in send(phone, game, [bid(1, 0, 1)], plan=state["planKey"])["state"]


def test_each_phone_undoes_its_own_last_gesture_whole(api, phone, user):
    game = api.start(top=1)
    game.enter(whole(1, [0] * 4, [None] * 4))
    gesture = [tricks(1, seat, int(seat == 0)) for seat in range(4)]
    send(phone, game, gesture)
    other = Client()
    other.force_login(user)
    send(other, game, [adjust(1, 1, -5)])
    assert send(other, game)["state"]["last"]["label"] == "Undo: Ben −5"
    assert send(phone, game)["state"]["last"]["ids"] == [one["id"] for one in gesture]


def test_the_way_to_enter_results_is_remembered_for_the_next_game(api, phone):
    send(phone, api.start(), mode="winners")
    assert api.start().get()["results_mode"] == "winners"


def test_a_phone_that_is_logged_out_is_told_so_and_not_redirected(api, client):
    game = api.start()
    assert send(client, game, [bid(1, 0, 1)]) == {"game": game.id, "code": "unauthorized"}


def test_the_reply_does_not_grow_with_a_hands_penalties(api, phone):
    game = api.start()
    game.enter(*(adjust(1, 0, -1) for _ in range(300)))
    sent = send(phone, game)["state"]["hands"][0]["adjustments"]
    assert (len(sent), sum(one["points"] for one in sent.values())) == (51, -300)
