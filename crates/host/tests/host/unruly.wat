;; The core of a policy that misbehaves on request. The first letter of an operation picks how.
(module
  (import "[export]podfate:policy/fleets@1.0.0" "[resource-new]fleet" (func $new-fleet (param i32) (result i32)))
  ;; IMPORTS
  (memory (export "memory") 1)
  (table $table 0 funcref)
  ;; Results are written at 0. Arguments lie from 1024 on.
  (global $free (mut i32) (i32.const 1024))
  ;; The answer counts this instance's calls in its sixth byte.
  (data (i32.const 256) "{\"n\":0}")

  (data (i32.const 320) "{\"interfaceVersion\":2}")

  (func (export "cabi_realloc") (param i32 i32 i32 i32) (result i32)
    (global.get $free)
    (global.set $free (i32.and (i32.add (global.get $free) (i32.add (local.get 3) (i32.const 7))) (i32.const -8))))

  (func $is (param $word i32) (param $letter i32) (result i32)
    (i32.eq (i32.load8_u (local.get $word)) (local.get $letter)))

  (func $recurse (call $recurse) (call $recurse))

  (func $obey (param $word i32)
    (global.set $free (i32.const 1024))
    (memory.fill (i32.const 0) (i32.const 0) (i32.const 256))
    (i32.store8 (i32.const 261) (i32.and (i32.add (i32.load8_u (i32.const 261)) (i32.const 1)) (i32.const 0x7f)))
    (if (call $is (local.get $word) (i32.const 0x6c)) ;; loop
      (then (loop $again (br $again))))
    (if (call $is (local.get $word) (i32.const 0x70)) ;; panic
      (then unreachable))
    (if (call $is (local.get $word) (i32.const 0x72)) ;; recurse
      (then (call $recurse)))
    (if (call $is (local.get $word) (i32.const 0x65)) ;; eat
      (then (loop $again (drop (memory.grow (i32.const 16))) (br $again))))
    (if (call $is (local.get $word) (i32.const 0x74)) ;; table
      (then (loop $again (drop (table.grow $table (ref.null func) (i32.const 1000000))) (br $again))))
    (if (call $is (local.get $word) (i32.const 0x62)) ;; bloat, by 100 MiB
      (then (drop (memory.grow (i32.const 1600)))))
    (if (call $is (local.get $word) (i32.const 0x67)) ;; garble
      (then (i32.store8 (i32.const 256) (i32.const 0x21))))
    ;; CASES
  )

  (func (export "podfate:policy/calls@1.0.0#call") (param i32 i32 i32 i32) (result i32)
    (if (call $is (local.get 0) (i32.const 0x61)) ;; about
      (then (i32.store (i32.const 0) (i32.const 320)) (i32.store (i32.const 4) (i32.const 22)) (return (i32.const 0))))
    (call $obey (local.get 0))
    (i32.store (i32.const 0) (i32.const 256))
    (i32.store (i32.const 4) (i32.const 7))
    (i32.const 0))

  (func (export "podfate:policy/fleets@1.0.0#[static]fleet.load") (param i32 i32 i32 i32 i32 i32) (result i32)
    ;; The options are a JSON string, so its second byte is the letter.
    (call $obey (i32.add (local.get 4) (i32.const 1)))
    (i32.store (i32.const 4) (call $new-fleet (i32.const 0)))
    (i32.const 0))

  (func (export "podfate:policy/fleets@1.0.0#[method]fleet.call") (param i32 i32 i32 i32 i32) (result i32)
    (call $obey (local.get 1))
    (i32.store (i32.const 4) (i32.const 256))
    (i32.store (i32.const 8) (i32.const 7))
    (i32.const 0))

  ;; The world has these, and no test comes to them.
  (func (export "podfate:policy/fleets@1.0.0#[static]fleet.stage") (param i32 i32) (result i32) unreachable)
  (func (export "podfate:policy/fleets@1.0.0#[method]fleet.update") (param i32 i32 i32) (result i32) unreachable)
  (func (export "podfate:policy/fleets@1.0.0#[method]fleet.check") (param i32 i32 i32) (result i32) unreachable)
  (func (export "podfate:policy/fleets@1.0.0#[method]fleet.pools") (param i32) (result i32) unreachable)
)
