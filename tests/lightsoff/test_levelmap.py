from tests.lightsoff.playing import PERFECT, press, skip


def test_it_shows_results_and_goes_there(player):
    press(player, *PERFECT)
    skip(player)
    player.menu("Game", "Choose…")
    player.move("Level 1")
    assert "Level 1 · Your best: 6 steps ★ · Solved on Normal" in player.text
    assert "Level 3" not in [zone.name for zone in player.window.scene.zones]
    player.click("Level 1")
    assert "Game 1" in player.text
    player.keys("m", "Right", "Right", "Return", "Left", "Return")
    assert "Game 2" in player.text


def test_every_mark_is_whole_and_explained(play, settings_file):
    results = "76 = 13 hazard yes\n77 = 13 easy no\n100 = 139 easy no"
    text = f"[lightsoff]\nlevel = 100\n[lightsoff.levels]\n{results}"
    settings_file.write_text(text, encoding="utf-8")
    player = play("lightsoff")
    player.keys("m")
    assert "76\n★\nHazard\n77\n✓\nEasy\n78\n" in player.text
    assert "100\n+124\nEasy\n" in player.text
    for key in "★\nPerfect", "✓\nFewest steps, with Help or Undo", "+3\nThree extra steps":
        assert key in player.text


def test_its_pages_turn_by_tab_key_and_wheel(player):
    player.keys("m", "Next")
    assert "Level 26 · Not reached yet" in player.text
    player.wheel((300, 200), 1)
    assert "Level 51 · Not reached yet" in player.text
    player.click("1-25")
    player.keys("Up", "Return")
    assert "Warm-up 11 of 15" in player.text
    player.keys("m")
    player.click("Warm-up 4")
    assert player.reads_after("Steps to solve :") == "2"


def test_the_level_last_tried_comes_back_with_its_presses(player):
    press(player, 16)
    player.keys("w", "m")
    player.click("1-25")
    player.click("Level 1")
    assert player.window.game.made == (16,)


def test_a_level_is_chosen_with_its_difficulty(player):
    player.keys("w")
    player.menu("Game", "Choose…")
    for button in "1-25", "↻ Normal", "Level 1":
        player.click(button)
    assert player.reads_after("Difficulty :") == "Hard"
    assert "steps left: 10" in player.text
