//! The nouns of YARN: resources, ids, requests. Nothing here decides anything.

mod calculator;
mod ids;
mod ledger;
mod message;
mod request;
mod resource;
mod text;
mod time;

pub use calculator::{Calculator, round_down, round_up};
pub(crate) use ids::ContainerMap;
pub use ids::{AppId, ContainerId, EPOCH_MILLIS, Name, NodeId, QueueId};
pub use ledger::Ledger;
pub use message::{Arg, Message};
pub use request::{ANY, Locality, PlaceAsk, Request, RequestKey};
pub use resource::Resource;
pub use text::{printable, printable_json};
pub use time::Time;
