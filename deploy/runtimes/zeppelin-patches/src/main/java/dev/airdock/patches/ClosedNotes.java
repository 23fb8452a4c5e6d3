package dev.airdock.patches;

import javassist.CannotCompileException;
import javassist.expr.MethodCall;

/** Closes a note's file once it has been read. Zeppelin leaves each open, until it can open no more. */
final class ClosedNotes extends Patch {
    ClosedNotes() {
        super("zeppelin/notebook/repo/VFSNotebookRepo");
    }

    @Override
    public void edit(MethodCall call) throws CannotCompileException {
        if (call.getClassName().equals("org.apache.commons.io.IOUtils")
                && call.getMethodName().equals("toString")) {
            call.replace("$_ = $proceed($$); $1.close();");
        }
    }
}
