//! One running copy of a component, and the copies that wait between calls.

use crate::error::one_line;
use crate::program::{CALLS, FLEETS, Program};
use crate::state::State;
use crate::{Error, Limits, wasi, wit};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use wasmtime::component::{ComponentNamedList, Lift, Lower, ResourceAny, TypedFunc};
use wasmtime::{Store, Trap, UpdateDeadline};

/// WebAssembly memory never shrinks, so an instance that one large request swelled by this much is not kept.
const MAX_GROWTH: usize = 64 << 20;

pub(crate) type Answer<T> = (Result<T, wit::InputError>,);
/// The cluster, the manifests and the options.
type FleetInput<'a> = (&'a [&'a str], &'a [&'a str], &'a str);

/// Looked up and type-checked once. The lifetime is that of a call's arguments.
#[derive(Clone, Copy)]
pub(crate) struct Exports<'a> {
    pub(crate) call: TypedFunc<(&'a str, &'a str), (String,)>,
    pub(crate) load: TypedFunc<FleetInput<'a>, Answer<ResourceAny>>,
    pub(crate) fleet_call: TypedFunc<(ResourceAny, &'a str, &'a str), Answer<String>>,
}

pub(crate) struct Instance {
    pub(crate) exports: Exports<'static>,
    program: Arc<Program>,
    instance: wasmtime::component::Instance,
    store: Store<State>,
    /// The memory that it used before its first question.
    resting_memory: usize,
    broken: bool,
}

impl Instance {
    pub(crate) fn new(program: &Arc<Program>, limits: Limits) -> Result<Self, Error> {
        let mut store = Store::new(program.linked.engine(), State::new(limits));
        store.limiter(|state| &mut state.memory);
        // An answer is copied out of the guest's memory, so it gets the same allowance.
        store.set_hostcall_fuel(limits.memory);
        store.epoch_deadline_callback(|mut store| {
            let State { stopwatch, time, .. } = store.data_mut();
            if stopwatch.read() >= *time { Err(Error::Timeout(*time).into()) } else { Ok(UpdateDeadline::Continue(1)) }
        });
        let instance = limited(program, &mut store, limits.load_time, |store| program.linked.instantiate(store))?;
        let exports = Exports {
            call: export(&mut store, &instance, CALLS, "call")?,
            load: export(&mut store, &instance, FLEETS, "[static]fleet.load")?,
            fleet_call: export(&mut store, &instance, FLEETS, "[method]fleet.call")?,
        };
        let resting_memory = store.data().memory.used;
        Ok(Self { exports, program: program.clone(), instance, resting_memory, store, broken: false })
    }

    /// Looks up a function that is seldom called.
    pub(crate) fn export<P, R>(&mut self, interface: &str, name: &str) -> Result<TypedFunc<P, R>, Error>
    where
        P: ComponentNamedList + Lower,
        R: ComponentNamedList + Lift,
    {
        export(&mut self.store, &self.instance, interface, name)
    }

    pub(crate) fn call<P, R>(&mut self, time: Duration, function: TypedFunc<P, (R,)>, params: P) -> Result<R, Error>
    where
        P: ComponentNamedList + Lower + Send,
        R: Lift + Send,
    {
        let result = limited(&self.program, &mut self.store, time, move |store| function.call(store, params));
        self.broken |= result.is_err();
        Ok(result?.0)
    }

    /// Takes the present memory as normal for this instance.
    pub(crate) fn rest(&mut self) {
        self.resting_memory = self.store.data().memory.used;
    }

    pub(crate) fn is_worth_keeping(&self) -> bool {
        !self.broken && self.store.data().memory.used - self.resting_memory <= MAX_GROWTH
    }
}

fn export<P, R>(
    store: &mut Store<State>,
    instance: &wasmtime::component::Instance,
    interface: &str,
    name: &str,
) -> Result<TypedFunc<P, R>, Error>
where
    P: ComponentNamedList + Lower,
    R: ComponentNamedList + Lift,
{
    let parent = instance.get_export_index(&mut *store, None, interface);
    let index = instance.get_export_index(&mut *store, parent.as_ref(), name);
    let index = index.ok_or_else(|| Error::WrongWorld(format!("{interface} lacks the function {name}")))?;
    let function = instance.get_typed_func(store, index);
    function.map_err(|error| Error::WrongWorld(format!("{name} of {interface}: {}", one_line(&error))))
}

/// The one place where guest code runs.
fn limited<T: Send>(
    program: &Program,
    store: &mut Store<State>,
    time: Duration,
    run: impl FnOnce(&mut Store<State>) -> wasmtime::Result<T> + Send,
) -> Result<T, Error> {
    store.data_mut().stopwatch.restart();
    store.data_mut().time = time;
    store.set_epoch_deadline(1);
    let _ticking = program.clock.run();
    let result = if program.uses_wasi { wasi::outside_tokio(|| run(store)) } else { run(store) };
    result.map_err(|error| match error.downcast::<Error>() {
        Ok(limit) => limit,
        Err(error) => Error::Trap(error.downcast_ref::<Trap>().map_or_else(|| one_line(&error), Trap::to_string)),
    })
}

/// Idle instances. There are as many as there have been callers at once.
pub(crate) struct Idle<T>(Mutex<Vec<T>>);

impl<T> Idle<T> {
    pub(crate) fn new() -> Self {
        Self(Mutex::default())
    }

    pub(crate) fn take(&self) -> Option<T> {
        self.idle().pop()
    }

    pub(crate) fn put(&self, instance: T) {
        self.idle().push(instance);
    }

    pub(crate) fn len(&self) -> usize {
        self.idle().len()
    }

    fn idle(&self) -> MutexGuard<'_, Vec<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
