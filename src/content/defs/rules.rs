//! The tunable numbers. `data/rules.ron` says what each one means.

use serde::Deserialize;

use super::*;
use crate::content::{
    Dice, Id,
    bounds::{amount, effect_list, percent, positive, rank, reach, within},
};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub start: StartRules,
    pub source: SourceRules,
    pub capacity: CapacityRules,
    pub drawing: DrawingRules,
    pub wear: WearRules,
    pub burnout: BurnoutRules,
    pub gathering: GatheringRules,
    pub wards: WardRules,
    pub circles: CircleRules,
    pub shields: ShieldRules,
    pub healing: HealingRules,
    pub travelling: TravellingRules,
    pub spark: SparkRules,
    pub taint: TaintRules,
    pub relics: RelicRules,
    pub companions: CompanionRules,
    pub bans: Bans,
    pub piety: PietyRules,
    pub casting: CastingRules,
    pub combat: CombatRules,
    pub growth: GrowthRules,
    pub knacks: KnackRules,
    pub forms: FormRules,
    pub sneaking: SneakingRules,
    pub gear: GearRules,
    pub awareness: AwarenessRules,
    pub detection: DetectionRules,
    pub monsters: MonsterRules,
    pub tactics: TacticsRules,
    pub packs: PackRules,
    pub doors: DoorRules,
    pub ground: GroundRules,
    pub memory: MemoryRules,
    pub health_bar: HealthBarRules,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StartRules {
    pub species: Id<SpeciesDef>,
    pub background: Id<BackgroundDef>,
    #[serde(deserialize_with = "within::<_, 1, 26>")]
    pub pack_size: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SourceRules {
    /// With no article.
    pub name: String,
    pub halves: BySex<Half>,
    #[serde(deserialize_with = "positive")]
    pub base_capacity: i32,
    #[serde(deserialize_with = "percent")]
    pub exhausted_at: i32,
    #[serde(deserialize_with = "percent")]
    pub burnout_from: i32,
    #[serde(deserialize_with = "percent")]
    pub certain_from: i32,
    #[serde(deserialize_with = "percent")]
    pub worst_burnout: i32,
    #[serde(deserialize_with = "percent")]
    pub past_block: i32,
    #[serde(deserialize_with = "positive")]
    pub block_lapses_after: i32,
    #[serde(deserialize_with = "percent")]
    pub failure_cost: i32,
    #[serde(deserialize_with = "percent")]
    pub pool_cost: i32,
    #[serde(deserialize_with = "percent")]
    pub overdraw_risk: i32,
    #[serde(deserialize_with = "percent")]
    pub spent_below: i32,
    #[serde(deserialize_with = "within::<_, 0, 99>")]
    pub tea_limit: i32,
    #[serde(deserialize_with = "amount")]
    pub recovery: i32,
    #[serde(deserialize_with = "positive")]
    pub rest_recovery: i32,
    #[serde(deserialize_with = "amount")]
    pub blow_cost: i32,
}

/// One half of the Source.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Half {
    pub name: String,
    /// "embrace|embraces".
    pub verb: String,
    pub glow: Light,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CastingRules {
    #[serde(deserialize_with = "amount")]
    pub base_failure: i32,
    #[serde(deserialize_with = "percent")]
    pub failure_per_skill: i32,
    #[serde(deserialize_with = "percent")]
    pub failure_per_intelligence: i32,
    pub difficulty: [u16; MAX_SPELL_LEVEL as usize],
    #[serde(deserialize_with = "percent")]
    pub curve_below: i32,
    pub curve: Vec<(i16, u8)>,
    #[serde(deserialize_with = "positive")]
    pub power_per_accuracy: i32,
    #[serde(deserialize_with = "percent")]
    pub resolve_per_level: i32,
    #[serde(deserialize_with = "percent")]
    pub monster_intelligence: i32,
    #[serde(deserialize_with = "percent")]
    pub monster_frequency: i32,
    #[serde(deserialize_with = "percent")]
    pub eased_failure: i32,
    #[serde(deserialize_with = "within::<_, 0, 1000>")]
    pub miscast_severity: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CombatRules {
    #[serde(deserialize_with = "percent")]
    pub even_hit: i32,
    #[serde(deserialize_with = "percent")]
    pub hit_per_point: i32,
    #[serde(deserialize_with = "percent")]
    pub worst_hit: i32,
    #[serde(deserialize_with = "percent")]
    pub best_hit: i32,
    #[serde(deserialize_with = "within::<_, 100, 1000>")]
    pub ambush: i32,
    #[serde(deserialize_with = "percent")]
    pub ambush_per_stealth: i32,
    #[serde(deserialize_with = "positive")]
    pub points_per_damage: i32,
    #[serde(deserialize_with = "positive")]
    pub skill_per_armour: i32,
    pub unarmed: Blow,
    #[serde(deserialize_with = "positive")]
    pub turns_to_heal: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GrowthRules {
    #[serde(deserialize_with = "positive")]
    pub base_health: i32,
    #[serde(deserialize_with = "percent")]
    pub health_per_level: i32,
    #[serde(deserialize_with = "rank")]
    pub experience_scale: i32,
    #[serde(deserialize_with = "positive")]
    pub skill_cost: i32,
    #[serde(deserialize_with = "reach")]
    pub skill_lead: i32,
    pub spare_skills: Vec<super::Skill>,
    #[serde(deserialize_with = "rank")]
    pub levels_per_attribute: i32,
    #[serde(deserialize_with = "reach")]
    pub power_per_skill: i32,
    #[serde(deserialize_with = "percent")]
    pub recharge_per_evocation: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AwarenessRules {
    #[serde(deserialize_with = "amount")]
    pub step_noise: i32,
    #[serde(deserialize_with = "amount")]
    pub fight_noise: i32,
    #[serde(deserialize_with = "amount")]
    pub spell_noise: i32,
    #[serde(deserialize_with = "percent")]
    pub stealth_leaves: i32,
    #[serde(deserialize_with = "percent")]
    pub darkness_leaves: i32,
    #[serde(deserialize_with = "percent")]
    pub walls_leave: i32,
    #[serde(deserialize_with = "positive")]
    pub audible: i32,
    #[serde(deserialize_with = "percent")]
    pub notice: i32,
    #[serde(deserialize_with = "positive")]
    pub lulled_sleep: i32,
    pub drowsiness: (Id<StatusDef>, Dice),
    #[serde(deserialize_with = "positive")]
    pub pursuit: i32,
    #[serde(deserialize_with = "positive")]
    pub patience: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DetectionRules {
    #[serde(deserialize_with = "within::<_, 1, 30>")]
    pub sight: i32,
    #[serde(deserialize_with = "amount")]
    pub loudness: i32,
    #[serde(deserialize_with = "percent")]
    pub hearing_per_perception: i32,
    #[serde(deserialize_with = "percent")]
    pub dark_hearing_per_stealth: i32,
    #[serde(deserialize_with = "rank")]
    pub hearing_lost_per_cell: i32,
    #[serde(deserialize_with = "percent")]
    pub muffled: i32,
    #[serde(deserialize_with = "rank")]
    pub keen_skill: i32,
    #[serde(deserialize_with = "rank")]
    pub high_skill: i32,
    #[serde(deserialize_with = "rank")]
    pub keen_hearing_lost_per_cell: i32,
    #[serde(deserialize_with = "reach")]
    pub lore_range: i32,
    #[serde(deserialize_with = "amount")]
    pub lore_range_per_level: i32,
    #[serde(deserialize_with = "percent")]
    pub strange_minds: i32,
    #[serde(deserialize_with = "percent")]
    pub hearing_per_burglary: i32,
    #[serde(deserialize_with = "rank")]
    pub burglary_per_cell: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HealthBarRules {
    #[serde(deserialize_with = "percent")]
    pub light_green: i32,
    #[serde(deserialize_with = "percent")]
    pub yellow: i32,
    #[serde(deserialize_with = "percent")]
    pub orange: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TaintRules {
    #[serde(deserialize_with = "rank")]
    pub pools_per_stage: i32,
    #[serde(deserialize_with = "effect_list")]
    pub nausea: Vec<Effect>,
    #[serde(deserialize_with = "percent")]
    pub nauseates: i32,
    #[serde(deserialize_with = "positive")]
    pub phantom_one_in: i32,
    pub phantom_lasts: Dice,
    #[serde(deserialize_with = "percent")]
    pub looses: i32,
}
