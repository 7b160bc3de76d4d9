; Counts the accesses to one page, on x86-64. The page is closed, so each access traps. It is then opened for a single step.
; The two pages before it have a count for each of its bytes: of the writes that begin there, and of the reads.

@ubhunt.page = internal global ptr null

define internal void @ubhunt.watch(ptr %guard) {
  %page = getelementptr i8, ptr %guard, i64 -4096
  store volatile ptr %page, ptr @ubhunt.page
  call i32 @sigaction(i32 11, ptr @ubhunt.on_fault, ptr null) ; SIGSEGV
  call i32 @sigaction(i32 5, ptr @ubhunt.on_step, ptr null) ; SIGTRAP
  call i32 @mprotect(ptr %page, i64 4096, i32 0)
  ret void
}

; These have SA_SIGINFO.
@ubhunt.on_fault = internal constant { ptr, [16 x i64], i32, ptr } { ptr @ubhunt.open, [16 x i64] zeroinitializer, i32 4, ptr null }
@ubhunt.on_step = internal constant { ptr, [16 x i64], i32, ptr } { ptr @ubhunt.close, [16 x i64] zeroinitializer, i32 4, ptr null }

define internal void @ubhunt.open(i32 %signal, ptr %info, ptr %context) {
entry:
  %page = load volatile ptr, ptr @ubhunt.page
  %si_addr = getelementptr i8, ptr %info, i64 16
  %address = load i64, ptr %si_addr
  %start = ptrtoint ptr %page to i64
  %offset = sub i64 %address, %start
  %is_watched = icmp ult i64 %offset, 4096
  br i1 %is_watched, label %count, label %die

count:
  %reg_err = getelementptr i8, ptr %context, i64 192
  %error = load i64, ptr %reg_err
  %writes = and i64 %error, 2
  %further = shl i64 %writes, 11
  %of_reads = sub i64 %offset, 4096
  %index = sub i64 %of_reads, %further
  %counter = getelementptr i8, ptr %page, i64 %index
  %before = load i8, ptr %counter
  %after = call i8 @llvm.uadd.sat.i8(i8 %before, i8 1)
  store i8 %after, ptr %counter
  call void @ubhunt.switch(ptr %context, i32 3)
  ret void

die:
  call ptr @signal(i32 %signal, ptr null) ; SIG_DFL
  ret void
}

define internal void @ubhunt.close(i32 %signal, ptr %info, ptr %context) {
  call void @ubhunt.switch(ptr %context, i32 0)
  ret void
}

; Protects the page, and flips the flag for single steps.
define internal void @ubhunt.switch(ptr %context, i32 %protection) {
  %page = load volatile ptr, ptr @ubhunt.page
  call i32 @mprotect(ptr %page, i64 4096, i32 %protection)
  %reg_efl = getelementptr i8, ptr %context, i64 176
  %flags = load i64, ptr %reg_efl
  %flipped = xor i64 %flags, 256
  store i64 %flipped, ptr %reg_efl
  ret void
}

declare i32 @sigaction(i32, ptr, ptr)
declare ptr @signal(i32, ptr)
declare i8 @llvm.uadd.sat.i8(i8, i8)
