#nullable enable
using System;
using System.IO;
using System.Runtime.InteropServices;

namespace Tickhall
{
    // The game's C library, in this process.
    sealed class LibraryLink : ILink
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = Build.Library;
#endif

        readonly ulong client;
        byte[] request = Array.Empty<byte>();

        public LibraryLink()
        {
            try
            {
                Check(th_open(out client));
            }
            catch (Exception thrown) when (thrown is DllNotFoundException || thrown is EntryPointNotFoundException)
            {
                throw new IOException($"The library {Library} is missing, or from an earlier Tickhall ({thrown.Message}). " +
                    "Run the game's sdk command with --library, and put that file where the engine loads plug-ins from.");
            }
        }

        public string Secret => "";

        public override string ToString() => "the library " + Library;

        public void Send(byte[] request) => this.request = request;

        public ArraySegment<byte> Receive(ref byte[] response)
        {
            var size = (nuint)(request.Length - Channel.LengthSize);
            Check(th_exchange(client, ref request[Channel.LengthSize], size, ref response[0], (nuint)response.Length, out nuint length));
            if ((int)length > response.Length)
            {
                response = new byte[2 * (int)length];
                Check(th_exchange(client, ref request[0], 0, ref response[0], (nuint)response.Length, out length));
            }
            return new ArraySegment<byte>(response, 0, (int)length);
        }

        public void Dispose() => _ = th_close(client);

        static void Check(int status)
        {
            if (status != 0)
            {
                throw new IOException($"The library has failed: {Marshal.PtrToStringUTF8(th_last_error())}");
            }
        }

        [DllImport(Library)]
        static extern int th_open(out ulong client);

        [DllImport(Library)]
        static extern int th_exchange(ulong client, ref byte request, nuint size, ref byte response, nuint capacity, out nuint length);

        [DllImport(Library)]
        static extern int th_close(ulong client);

        [DllImport(Library)]
        static extern IntPtr th_last_error();
    }
}
