//! Quests, factions and other worlds, and the conditions and boons that they are made of.

use super::{Card, listed, modifiers};
use crate::{
    content::*,
    model::{FloorId, Item, QuestStage, Truth, Unidentified},
    rules::{
        factions::{share_of_magic, turns_to_report},
        portals,
    },
    view::{Knowledge, names},
};

fn thing(content: &Content, kind: Id<ItemDef>) -> String {
    names::item(content, &Unidentified::default(), Item::one(kind))
}

/// As something to do or be: "reach depth 3".
pub fn condition(content: &Content, condition: &Condition) -> String {
    match *condition {
        Condition::Depth(depth) => format!("reach depth {depth}"),
        Condition::Level(level) => format!("reach level {level}"),
        Condition::Kills(kills) => format!("slay {kills} foes in all"),
        Condition::Slain(kind) => format!("slay {}", content[kind].one()),
        Condition::Carries(kind) => format!("carry {}", thing(content, kind)),
        Condition::Done(quest) => format!("finish “{}”", content[quest].name),
        Condition::Said(topic) => format!("say “{}”", content[topic].ask),
        Condition::Asked(speaker, times) => format!(
            "ask {} {times} things",
            names::definite(&content[speaker], None)
        ),
        Condition::Passed(world) => format!("pass through {}", content[world].name),
        Condition::Member(faction) => format!("belong to {}", content[faction].name),
        Condition::Rank(0) => "belong to a faction".into(),
        Condition::Rank(1) => "complete your training".into(),
        Condition::Rank(rank) => format!("rise {rank} ranks in a faction"),
        Condition::Standing(standing) => format!("be {standing:?}").to_lowercase(),
        Condition::Sex(sex) => format!("be {sex:?}").to_lowercase(),
        Condition::Species(species) => format!("be {}", with_article(&content[species].name)),
        Condition::Follows(god) => format!("follow {}", content[god].name),
        Condition::Channels => "be able to channel".into(),
        Condition::Blocked => "be blocked".into(),
        Condition::BurntOut => "be burnt out".into(),
        Condition::InGuild => format!("belong to {}", content.messages.words(Line::GuildName)),
        Condition::Outlawed => "be an outlaw".into(),
        Condition::Sworn => "swear an oath".into(),
        Condition::HasCompanion => "have a companion".into(),
        Condition::SaidinCleansed => format!("cleanse {}", content.half(Sex::Male).name),
        Condition::Weakenings(times) => format!("outlast {times} weakenings of the seal"),
        Condition::Revived => "die and be brought back".into(),
        Condition::Cleared => "leave no foe standing".into(),
        Condition::Won => "mend the seal".into(),
        Condition::Not(ref inner) => format!("do not {}", self::condition(content, inner)),
    }
}

/// `None` for what goes without saying.
fn boon(content: &Content, boon: Boon) -> Option<String> {
    Some(match boon {
        Boon::Gold(amount) => format!("{amount} gold"),
        Boon::LoseGold(percent) => format!("the loss of {percent}% of your gold"),
        Boon::Give(kind) => thing(content, kind),
        Boon::Take(_) | Boon::Answer(_) => return None,
        Boon::CompleteTraining => "the test that ends your training".into(),
        Boon::Promote => "the next rank".into(),
        Boon::BreakBlock => "the end of any block".into(),
        Boon::CureBurnout => format!(
            "a cure of burnout, which leaves {}% of your capacity",
            content.rules.capacity.kept_after_cure
        ),
        Boon::CleanseSaidin => "the end of the taint".into(),
        Boon::JoinGuild => format!("a place in {}", content.messages.words(Line::GuildName)),
        Boon::Pardon => "every faction's pardon".into(),
        Boon::Mutate(id) => format!(
            "{}, for good",
            Vec::from_iter(modifiers(&content[id].modifiers)).join(" and ")
        ),
        Boon::Swear(oath) => format!(
            "the {}, which binds for ever (“{}”)",
            content[oath].name, content[oath].words
        ),
    })
}

pub fn boons(content: &Content, boons: &[Boon]) -> String {
    listed(
        "It brings",
        boons.iter().filter_map(|&it| boon(content, it)),
    )
    .map(|line| line + ".")
    .unwrap_or_default()
}

fn checklist(knowledge: &Knowledge, card: Card, conditions: &[Condition]) -> Card {
    conditions.iter().fold(card, |card, it| {
        let (tone, mark) = if knowledge.townsfolk.progress.holds(it) {
            (Tone::Good, '☑')
        } else {
            (Tone::Warning, '☐')
        };
        card.line(
            tone,
            format!("{mark} {}", capitalised(&condition(&knowledge.content, it))),
        )
    })
}

pub fn quest(knowledge: &Knowledge, id: Id<QuestDef>) -> Card {
    let (content, quest) = (&*knowledge.content, &knowledge.content[id]);
    let card = Card::new(&quest.name);
    if knowledge.me.journal.quests.get(&id) == Some(&QuestStage::Done) {
        return card.line(Tone::Faint, &quest.thanks);
    }
    let report = quest
        .to
        .map(|to| format!("Then tell {}.", names::definite(&content[to], None)));
    let test = quest
        .rewards
        .contains(&Boon::CompleteTraining)
        .then(|| test(knowledge, knowledge.me.membership?.faction));
    checklist(
        knowledge,
        card.line(Tone::Plain, &quest.brief),
        &quest.goals,
    )
    .line(
        Tone::Faint,
        [report.unwrap_or_default(), boons(content, &quest.rewards)]
            .join(" ")
            .trim(),
    )
    .line(Tone::Source, test.flatten().unwrap_or_default())
}

/// `None` once there is no test to take.
pub fn test(knowledge: &Knowledge, id: Id<FactionDef>) -> Option<String> {
    let faction = &knowledge.content[id];
    let otherwise = match &faction.the_weak {
        TheWeak::LetGo => "are let go, and never have a rank or its weaves".into(),
        TheWeak::Kept(title) => format!("are kept as {}, and never rise", with_article(title)),
        TheWeak::SentBack => "may try again".to_owned(),
    };
    matches!(knowledge.me.schooling.standing, Standing::Outsider | Standing::Untrained | Standing::Wilder | Standing::Enrolled).then(|| {
        format!(
            "The test asks that {}% of your magic, fighting and stealth skills be magic, and you have {}%. Those who fail {otherwise}.",
            faction.test,
            share_of_magic(&knowledge.me.character.skills)
        )
    })
}

/// What a faction asks of its members.
pub fn hold(faction: &FactionDef) -> String {
    let terms = [
        (faction.tithe > 0).then(|| format!("It takes {}% of the gold that you find.", faction.tithe)),
        (faction.reports_within > 0).then(|| format!("Stay out of the town for {}, and it outlaws and hunts you.", counted(faction.reports_within, "turn"))),
        faction.claims_objects().then(|| "It claims every object of power, and does nothing for you until yours are handed in or paid for.".into()),
    ];
    Vec::from_iter(terms.into_iter().flatten()).join(" ")
}

/// The character's place in their faction.
pub fn membership(knowledge: &Knowledge) -> Option<Card> {
    let (content, member) = (&*knowledge.content, knowledge.me.membership?);
    let faction = &content[member.faction];
    let title = match (&faction.the_weak, knowledge.me.schooling.standing) {
        (TheWeak::Kept(title), Standing::Retained) => title,
        _ => {
            &faction
                .ranks
                .get(member.rank)
                .or(faction.ranks.last())?
                .title
        }
    };
    let due = turns_to_report(content, member, &knowledge.clock)
        .map(|turns| format!("You have {} left.", counted(turns, "turn")));
    let owed = member
        .owed
        .iter()
        .map(|(&kind, &count)| names::item(content, &knowledge.guises, Item { kind, count }));
    Some(
        Card::new(format!("{} of {}", capitalised(title), faction.name))
            .line(Tone::Plain, hold(faction))
            .line(Tone::Warning, due.unwrap_or_default())
            .facts(Tone::Warning, listed("you owe it", owed))
            .line(
                Tone::Source,
                test(knowledge, member.faction).unwrap_or_default(),
            ),
    )
}

pub fn truth(content: &Content, truth: Truth) -> String {
    capitalised(&match truth {
        Truth::Lies(kind, depth) => format!("{} lies on depth {depth}.", thing(content, kind)),
        Truth::Waits(kind, depth) => format!("{} waits on depth {depth}.", content[kind].one()),
        Truth::Stands(tile, depth) => format!("{} stands on depth {depth}.", content[tile].name),
    })
}

/// Where a waystone or a doorway leads, and what it asks.
pub fn portal(knowledge: &Knowledge, card: Card, portal: Portal) -> Card {
    let (content, run) = (&*knowledge.content, &knowledge.run);
    match (portal, run.floor) {
        (Portal::Waystone, FloorId::Town) => card.line(
            Tone::Source,
            portals::far_waystone(content, run).map_or(
                "It will lead to the head of the deepest region that you have reached.".into(),
                |depth| format!("It leads to depth {depth}."),
            ),
        ),
        (Portal::Waystone, _) => card.line(
            Tone::Source,
            format!("It leads to {}, and another leads back.", content.town.name),
        ),
        (Portal::Into(world), _) if knowledge.me.journal.entered.contains(&world) => {
            card.line(Tone::Faint, "It will not take you a second time.")
        }
        (Portal::Into(world), _) => checklist(
            knowledge,
            card.line(Tone::Source, &content[world].repute),
            &content[world].admits,
        ),
        (Portal::Onward, FloorId::World(world, _)) => {
            checklist(knowledge, card, &content[world].passed_when)
        }
        (Portal::Onward | Portal::Back, _) => card,
    }
}
