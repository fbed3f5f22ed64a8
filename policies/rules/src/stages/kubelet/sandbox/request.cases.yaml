case: a Windows sandbox states its network mode until 1.32
spec: "hostNetwork: true\nsecurityContext: {windowsOptions: {hostProcess: true}}\n"
run: explain --kubelet-version <version>
answer: {sandbox.config.windows.securityContext.namespaceOptions: <options>}
rows: [{each: {version: v1.32.9, options: {network: NODE}}}, {each: {version: v1.33.0, options: null}}]
