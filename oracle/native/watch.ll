; Counts the accesses to the last bytes of a page, on x86-64. The page is closed, so each access traps, and is then opened for
; a single step. Each of those bytes has a count of the reads that begin there. The counts of the writes follow those.

@ubhunt.page = internal global ptr null
@ubhunt.size = internal global i64 0
@ubhunt.counts = internal global ptr null

define internal void @ubhunt.watch(ptr %end, i32 %size, ptr %counts) {
  %page = getelementptr i8, ptr %end, i64 -4096
  %wide_size = zext i32 %size to i64
  store volatile ptr %page, ptr @ubhunt.page
  store volatile i64 %wide_size, ptr @ubhunt.size
  store volatile ptr %counts, ptr @ubhunt.counts
  call i32 @sigaction(i32 11, ptr @ubhunt.on_fault, ptr null) ; SIGSEGV
  call i32 @sigaction(i32 5, ptr @ubhunt.on_step, ptr null) ; SIGTRAP
  call i32 @mprotect(ptr %page, ptr inttoptr (i32 4096 to ptr), i32 0)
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
  br i1 %is_watched, label %step, label %die

step:
  call void @ubhunt.switch(ptr %context, i32 3)
  %size = load volatile i64, ptr @ubhunt.size
  %from_end = sub i64 %offset, 4096
  %byte = add i64 %from_end, %size
  %is_counted = icmp ult i64 %byte, %size
  br i1 %is_counted, label %count, label %done

count:
  %reg_err = getelementptr i8, ptr %context, i64 192
  %error = load i64, ptr %reg_err
  %write_bit = and i64 %error, 2
  %reads = icmp eq i64 %write_bit, 0
  %skipped = select i1 %reads, i64 0, i64 %size
  %index = add i64 %byte, %skipped
  %counts = load volatile ptr, ptr @ubhunt.counts
  %counter = getelementptr i8, ptr %counts, i64 %index
  %before = load i8, ptr %counter
  %after = call i8 @llvm.uadd.sat.i8(i8 %before, i8 1)
  store i8 %after, ptr %counter
  br label %done

die:
  call ptr @signal(i32 %signal, ptr null) ; SIG_DFL
  br label %done

done:
  ret void
}

define internal void @ubhunt.close(i32 %signal, ptr %info, ptr %context) {
  call void @ubhunt.switch(ptr %context, i32 0)
  ret void
}

; Protects the page, and flips the flag for single steps.
define internal void @ubhunt.switch(ptr %context, i32 %protection) {
  %page = load volatile ptr, ptr @ubhunt.page
  call i32 @mprotect(ptr %page, ptr inttoptr (i32 4096 to ptr), i32 %protection)
  %reg_efl = getelementptr i8, ptr %context, i64 176
  %flags = load i64, ptr %reg_efl
  %flipped = xor i64 %flags, 256
  store i64 %flipped, ptr %reg_efl
  ret void
}

declare i32 @sigaction(i32, ptr, ptr)
declare ptr @signal(i32, ptr)
declare i8 @llvm.uadd.sat.i8(i8, i8)
