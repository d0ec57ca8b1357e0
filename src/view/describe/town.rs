//! What asking something of the townsfolk would mean.

use super::Card;
use crate::{
    content::{MonsterDef, Service, Tone, with_article},
    model::{Calling, Request},
    rules::{town, wounds::healing_limit},
    view::Knowledge,
};

pub fn request(knowledge: &Knowledge, resident: &MonsterDef, request: Request) -> Card {
    let (content, townsfolk) = (&*knowledge.content, &knowledge.townsfolk);
    let rules = &content.rules;
    let heals_to = healing_limit(&rules.healing, resident.sex(), knowledge.me.stats.sex);
    let by_sex = "Only a healer of the other sex heals fully.";
    let (title, about) = match request {
        Request::Heal => (
            "Be healed".into(),
            format!(
                "Brings you to {heals_to}% of your health and ends what ails you, and tends your companions. {by_sex}"
            ),
        ),
        Request::CureBurnout => {
            let kept = townsfolk.kept_after_cure(resident);
            (
                "Be cured of burnout or stilling".into(),
                format!(
                    "You would keep {kept}% of your capacity, for good. It cures your companions too. {by_sex}"
                ),
            )
        }
        Request::Join => {
            let Some(Service::Trainer { faction, .. }) = &resident.serves else {
                return Card::default();
            };
            let ceiling = town::ceiling(&rules.capacity, townsfolk.calling()).unwrap_or_default();
            let about = match townsfolk.calling() {
                Calling::Spark => {
                    "It holds off the sickness of the spark, and opens their weaves to you.".into()
                }
                Calling::Mundane => format!(
                    "Once trained you will channel, to a capacity of {ceiling} at most. You must give up weapon training for ever."
                ),
                _ => format!(
                    "Once trained you can use your magic, to a capacity of {ceiling} at most."
                ),
            };
            (format!("Join {faction}"), about)
        }
        Request::Train => {
            let about = format!(
                "For members who have been to depth {}. It ends the sickness, and lets anyone channel.",
                rules.spark.proving_depth
            );
            ("Complete your training".into(), about)
        }
        Request::Learn => {
            let books = townsfolk
                .books_due(resident)
                .into_iter()
                .map(|book| with_article(&content[book].name));
            let about = super::listed("You are ready for", books)
                .unwrap_or_else(|| "There is nothing new for you at this level".into());
            ("Ask for books".into(), about + ".")
        }
        Request::Identify => (
            "Show what you do not know".into(),
            "Learn what each ter'angreal and book is, with none of the risk.".into(),
        ),
        Request::Hire => {
            let heals = resident
                .channels
                .as_ref()
                .map(|_| format!(" Can heal you to {heals_to}%."))
                .unwrap_or_default();
            (
                "Hire".into(),
                format!(
                    "Follows you down, keeps pace with your level, and takes {}% of your experience.{heals}",
                    rules.companions.share
                ),
            )
        }
    };
    Card::new(title).line(Tone::Plain, about)
}
