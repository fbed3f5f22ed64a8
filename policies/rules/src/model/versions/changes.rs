//! Behaviour changes that no gate explains, and the releases that brought them.

use super::Version;

macro_rules! changes {
    ($($(#[$doc:meta])* $change:ident: $(($minor:literal, $patch:literal)),+;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum VersionChange { $($(#[$doc])* $change),* }

        /// Each change's first (minor, patch), oldest first. Every entry but the last is a backport.
        pub(super) const CHANGES: &[(VersionChange, &[(u32, u32)])] = &[$((VersionChange::$change, &[$(($minor, $patch)),+])),*];
    };
}

changes! {
    /// The kubelet compares `spec.os` and the pod's OS label with its own OS.
    OsIsChecked: (23, 0);
    /// HostProcess set only on containers reaches the sandbox.
    HostProcessFromContainers: (23, 10), (24, 4), (25, 0);
    /// Flocker, Quobyte and StorageOS. Photon and ScaleIO went earlier.
    OldPluginsRemoved: (25, 0);
    GlusterPluginRemoved: (26, 0);
    /// `hostUsers` is honoured or refused, never ignored.
    HostUsersIsEnforced: (30, 0);
    /// An AppArmor refusal fails the pod, where it used to stay Pending.
    AppArmorRefusalIsFinal: (31, 0);
    CriticalPodsDoNotSwap: (31, 0);
    CephPluginsRemoved: (31, 0);
    PredicateMessagesDescribe: (31, 0);
    /// Extended resources that the node lacks are stripped from init containers too.
    InitExtendedResourcesStripped: (31, 0);
    /// The FQDN's length is no longer checked again for each container.
    FqdnCheckedOnlyForSandbox: (31, 0);
    UserNamespaceErrorsReworded: (30, 14), (31, 10), (32, 6), (33, 2), (34, 0);
    InterruptsMasked: (31, 13), (32, 9), (33, 5), (34, 0);
    HostsFileWithoutPodIp: (32, 0);
    SidecarOomScoreCapped: (32, 0);
    SingleProcessOomKill: (32, 0);
    TcpBufferSysctlsAreSafe: (32, 0);
    AffinityValuesAreValidated: (33, 0);
    /// A plain init container that runs or waits makes the pod Pending, even after regular ones have run.
    PendingInitMeansPending: (32, 0);
    EphemeralStatusesNormalised: (32, 0);
    /// A container's `status.resources` start from what was allocated, and stay when it stops.
    StatusResourcesFromAllocation: (32, 0);
    /// A pod has initialised, as far as its phase goes, only if a regular container exists in its current sandbox.
    InitialisedInCurrentSandbox: (33, 0);
    /// In-place resizing is beta: conditions replace `status.resize`, and init containers report resources.
    ResizeIsBeta: (33, 0);
    StrictGroupsPolicyIsChecked: (33, 0);
    /// Pod IPs are rewritten in canonical form.
    CanonicalPodIps: (33, 0);
    NoWindowsNamespaceOptions: (33, 0);
    GitRepoIsGated: (33, 0);
    ServiceNameIsValidated: (33, 0);
    ImageVolumeSubPaths: (33, 0);
    PodLevelHugePages: (33, 0);
    /// The kubelet validates `userNamespaces.idsPerPod`, though it does not use it yet.
    IdsPerPodIsValidated: (33, 0);
    SidecarHostPortsConflict: (33, 6), (34, 0);
    /// Admission refuses pod-level resources where they cannot work, and the API server for Windows pods.
    PodLevelResourcesAreChecked: (34, 0);
    PodLevelLimitsInDownwardApi: (34, 0);
    PodLevelHugePagesReachContainers: (34, 0);
    /// `hostUsers: false` excludes `volumeDevices`, and that group of messages is reworded.
    HostUsersExcludesDevices: (34, 0);
    /// A StatefulSet's templates are validated, and not only the pods and claims that its controller makes.
    StatefulSetTemplatesAreValidated: (34, 0);
    StatefulSetHistoryIsMutable: (33, 0);
    ImageUidIsRangeChecked: (34, 0);
    /// The CRI client refuses a string that is not UTF-8, and a variable's value is a string.
    EnvironmentMustBeText: (34, 0);
    EnvironmentIsBytes: (34, 9), (35, 6), (36, 2), (37, 0);
    /// Expansion copies the whole character after a stray `$`, not its first byte.
    ExpansionKeepsCharacters: (34, 4), (35, 1), (36, 0);
    IdsPerPodIsHonoured: (35, 0);
    /// The volume manager keeps every name that a pod gives one claim.
    ClaimMayHaveSeveralNames: (35, 0);
    CgroupV1FailsByDefault: (35, 0);
    /// A running container's `started` is carried from one status to the next.
    StartedOutlivesKubelet: (35, 0);
    /// The status manager lets an init container's own restart rules bring it back.
    InitRestartRulesReachStatus: (35, 0);
    /// An init container that the runtime has forgotten counts as completed once a regular one exists.
    VanishedInitIsCompleted: (36, 0);
    /// A plain init container may not have the resize policy `RestartContainer`.
    InitResizeMayNotRestart: (36, 0);
    MemoryReservationIsOptIn: (36, 0);
    HostNetworkUserNamespaceIsDeclared: (36, 0);
    /// containerd 1.x is no longer supported.
    ContainerdOneUnsupported: (36, 0);
    /// A container with neither a memory request nor a limit gets a `memory.high` too.
    BestEffortIsThrottled: (37, 0);
    NoDefaultMemoryThrottling: (37, 0);
    /// A false `PodReadyToStartContainers` carries a message.
    SandboxConditionExplains: (37, 0);
    TcpPacingSysctlsAreSafe: (37, 0);
    SignalNamesArePrefixed: (37, 0);
    /// A missing `getsubids` means the default range, and no range may reach the last ID.
    IdRangesFixed: (37, 3);
}

pub(super) fn arrived(releases: &[(u32, u32)], version: Version) -> bool {
    let patch = version.patch.unwrap_or(u32::MAX);
    releases.last().is_some_and(|(minor, _)| version.minor > *minor)
        || releases.iter().any(|&(minor, first)| minor == version.minor && patch >= first)
}
