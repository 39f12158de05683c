"""The campaigns of `rollwright demo`."""

from sheets.management import samples


def test_the_ship_goes_into_battle_with_everyone_at_a_post(clean):
    campaign = samples.stage(samples.SAMPLES[1])
    party = campaign.sheets.filter(role="player")
    assert all(campaign.encounter.find(sheet.pk).station for sheet in party) and len(party) == 3


def test_no_sheet_is_created_in_another_look(clean):
    summaries = [each.summary for each in samples.stage(samples.SAMPLES[0]).revisions.all()]
    assert "Created" in summaries and not [each for each in summaries if "Look:" in each]
